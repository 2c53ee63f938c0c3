package dev.ackord.spring.internal.container;

import dev.ackord.AckordException;
import dev.ackord.listen.Delivery;
import dev.ackord.listen.Listener;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.WakeupException;

/** Stands in where Spring hands out the {@link Consumer}. The real one belongs to Ackord's poll thread. */
record ConsumerView(Admin admin, Supplier<Listener> listener) {
    /** Tells what any thread may know, and refuses the rest. */
    <K, V> Consumer<K, V> readOnly() {
        return proxy(this::read);
    }

    /**
     * For a {@code DefaultErrorHandler}. Its commits are noted, to learn which records it is through with. It needs no
     * seek or pause, since the worker holds on to the records; and a hand-over wakes it from its retries.
     */
    <K, V> Consumer<K, V> forErrorHandler(Delivery delivery, Map<Object, Object> commits) {
        return proxy((proxy, method, arguments) -> switch (method.getName()) {
            case "commitSync", "commitAsync" -> {
                commits.putAll((Map<?, ?>) arguments[0]);
                yield null;
            }
            case "seek", "pause", "resume" -> null;
            case "poll" -> {
                if (delivery.isEnding()) {
                    throw new WakeupException();
                }
                yield ConsumerRecords.empty();
            }
            default -> read(proxy, method, arguments);
        });
    }

    @SuppressWarnings("ReferenceEquality") // A proxy equals only itself.
    private Object read(Object proxy, Method method, Object[] arguments) {
        return switch (method.getName()) {
            case "metrics" -> listener.get().clientMetrics();
            case "assignment" -> listener.get().assignment();
            case "partitionsFor" -> partitionsOf((String) arguments[0]);
            case "toString" -> "Ackord's consumer";
            case "hashCode" -> System.identityHashCode(proxy);
            case "equals" -> proxy == arguments[0];
            default ->
                throw new UnsupportedOperationException("Consumer." + method.getName() + " is not available on Ackord."
                        + " Give the listener a Consumer parameter, which makes it run on Spring's container.");
        };
    }

    private List<PartitionInfo> partitionsOf(String topic) {
        try {
            return admin.describeTopics(List.of(topic)).allTopicNames().get().values().stream()
                    .flatMap(description -> description.partitions().stream())
                    .map(partition -> new PartitionInfo(
                            topic,
                            partition.partition(),
                            partition.leader(),
                            partition.replicas().toArray(Node[]::new),
                            partition.isr().toArray(Node[]::new)))
                    .toList();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return List.of();
            }
            throw new AckordException("Cannot describe topic " + topic, e);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    @SuppressWarnings("unchecked")
    private static <K, V> Consumer<K, V> proxy(InvocationHandler handler) {
        return (Consumer<K, V>)
                Proxy.newProxyInstance(Consumer.class.getClassLoader(), new Class<?>[] {Consumer.class}, handler);
    }
}
