package dev.ackord.spring.internal.container;

import dev.ackord.Ackord;
import dev.ackord.AckordException;
import dev.ackord.Telemetry;
import dev.ackord.internal.Clients;
import dev.ackord.internal.Daemons;
import dev.ackord.internal.engine.Workers;
import dev.ackord.listen.AckMode;
import dev.ackord.listen.Listener;
import dev.ackord.listen.ListenerBuilder;
import dev.ackord.spring.Engine;
import dev.ackord.spring.internal.Codecs;
import dev.ackord.spring.internal.FilteredListener;
import dev.ackord.spring.internal.SpringFields;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.event.ConsumerStoppedEvent;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.support.KafkaUtils;

/** One consumer of a container, from its start to its stop: an Ackord listener, and all that must be closed with it. */
final class Member<K, V> {

    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    private final String name;
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();
    private final CompletableFuture<Listener> started = new CompletableFuture<>();
    private final CompletableFuture<@Nullable Void> stopped = new CompletableFuture<>();

    Member(AckordKafkaMessageListenerContainer<K, V> container, int index, Telemetry telemetry) {
        name = container.getListenerId() + "-" + index;
        boolean suffixed = container.parallelism().consumers() > 1 || SpringFields.alwaysSuffixesClientId(container);
        try {
            start(container, KafkaSettings.forConsumer(container, suffixed ? "-" + index : ""), telemetry);
        } catch (RuntimeException e) {
            closeResources();
            throw e;
        }
    }

    Listener listener() {
        return started.join();
    }

    String clientId() {
        return listener().clientMetrics().keySet().stream()
                .map(metric -> metric.tags().get("client-id"))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(name);
    }

    boolean isRunning() {
        return !stopped.isDone();
    }

    /** Starts no further record, and does not wait. */
    CompletableFuture<?> stop() {
        listener().pause();
        Daemons.start(name + "-stop", listener()::close);
        return stopped;
    }

    /** Tidies up and runs the action, whether the listener was stopped or failed. */
    void whenStopped(java.util.function.Consumer<ConsumerStoppedEvent.Reason> action) {
        Daemons.start(name + "-watch", () -> {
            try {
                ConsumerStoppedEvent.Reason reason = awaitTermination();
                closeResources();
                action.accept(reason);
            } finally {
                stopped.complete(null);
            }
        });
    }

    private void start(
            AckordKafkaMessageListenerContainer<K, V> container, Map<String, Object> settings, Telemetry telemetry) {
        ConsumerFactory<K, V> factory = SpringFields.consumerFactory(container);
        Deserializer<K> keys = own(Codecs.deserializer(factory.getKeyDeserializer(), factory, settings, true));
        Deserializer<V> values = own(Codecs.deserializer(factory.getValueDeserializer(), factory, settings, false));
        Ackord ackord = own(Ackord.connectLazily(KafkaSettings.forOtherClients(container), telemetry));
        ConsumerView view = new ConsumerView(Clients.of(ackord).admin(), this::listener);
        Calls calls = new Calls(container, own(new CallMeter(container, name, this::clientId)), view);

        ListenerBuilder<K, V> builder = ackord.listener(calls.group(), keys, values);
        settings.forEach(builder::setting);
        configure(builder, container, settings);
        ErrorHandling.configure(builder, container.getCommonErrorHandler());
        builder.threadFactory(workerThreads(container, calls.group()));
        FilteredListener<K, V> target = FilteredListener.of(container);
        started.complete(builder.start(
                target.isBatch()
                        ? new BatchInvoker<>(target, calls)
                        : SharingInvoker.ifWanted(target, new RecordInvoker<>(target, calls, keys, values))));

        // This is how Boot's kafka.consumer.* metrics learn of a consumer.
        String id = name + "." + clientId();
        Consumer<K, V> consumer = view.readOnly();
        for (ConsumerFactory.Listener<K, V> observer : factory.getListeners()) {
            observer.consumerAdded(id, consumer);
            resources.push(() -> observer.consumerRemoved(id, consumer));
        }
    }

    private static void configure(
            ListenerBuilder<?, ?> builder,
            AckordKafkaMessageListenerContainer<?, ?> container,
            Map<String, Object> settings) {
        ContainerProperties properties = container.getContainerProperties();
        Optional.ofNullable(properties.getTopics()).ifPresent(builder::topics);
        Optional.ofNullable(properties.getTopicPattern()).ifPresent(builder::topicPattern);
        Optional.ofNullable(container.options().stallAfter()).ifPresent(builder::stallAfter);
        builder.ordering(container.parallelism().ordering())
                .concurrency(container.parallelism().workersEach())
                .ackMode(AckMode.valueOf(properties.getAckMode().name()))
                .ackCount(properties.getAckCount())
                .ackTime(Duration.ofMillis(properties.getAckTime()))
                // Spring never interrupts a listener: a stop merely ceases to wait for it.
                .drainTimeout(KafkaSettings.maxPollInterval(settings));
    }

    private ThreadFactory workerThreads(AckordKafkaMessageListenerContainer<K, V> container, String group) {
        SimpleAsyncTaskExecutor standard = new SimpleAsyncTaskExecutor(name + "-C-");
        if (Workers.shouldBeVirtual(container.parallelism().workersEach())) {
            standard.setVirtualThreads(true);
        }
        ThreadFactory threads = SpringFields.threadsOf(
                Objects.requireNonNullElse(container.getContainerProperties().getListenerTaskExecutor(), standard));
        return work -> threads.newThread(() -> {
            if (container.isChangeConsumerThreadName()) {
                Thread.currentThread().setName(container.getThreadNameSupplier().apply(container));
            }
            KafkaUtils.setConsumerGroupId(group);
            try {
                work.run();
            } finally {
                KafkaUtils.clearConsumerGroupId();
            }
        });
    }

    private ConsumerStoppedEvent.Reason awaitTermination() {
        try {
            listener().awaitTermination();
            return ConsumerStoppedEvent.Reason.NORMAL;
        } catch (AckordException e) {
            boolean refused =
                    e.getCause() instanceof AuthenticationException || e.getCause() instanceof AuthorizationException;
            return refused ? ConsumerStoppedEvent.Reason.AUTH : ConsumerStoppedEvent.Reason.ERROR;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return ConsumerStoppedEvent.Reason.ERROR;
        }
    }

    private <T extends AutoCloseable> T own(T resource) {
        resources.push(resource);
        return resource;
    }

    private void closeResources() {
        while (!resources.isEmpty()) {
            try {
                resources.pop().close();
            } catch (Exception e) {
                LOG.warn("Could not close a part of listener {}", name, e);
            }
        }
    }
}
