package dev.ackord.spring.internal;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.listener.AbstractMessageListenerContainer;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.adapter.BatchMessagingMessageListenerAdapter;
import org.springframework.kafka.listener.adapter.MessagingMessageListenerAdapter;
import org.springframework.kafka.listener.adapter.RecordFilterStrategy;
import org.springframework.messaging.Message;
import org.springframework.util.ReflectionUtils;

/** All that the starter reads of Spring Kafka without a public getter on both of its lines. */
@SuppressWarnings("unchecked")
public final class SpringFields {
    private SpringFields() {}

    public static <K, V> ConsumerFactory<K, V> consumerFactory(AbstractMessageListenerContainer<K, V> container) {
        return (ConsumerFactory<K, V>) Objects.requireNonNull(read(container, "consumerFactory"));
    }

    public static boolean hasInterceptor(AbstractMessageListenerContainer<?, ?> container) {
        return read(container, "recordInterceptor") != null || read(container, "batchInterceptor") != null;
    }

    public static boolean alwaysSuffixesClientId(ConcurrentMessageListenerContainer<?, ?> container) {
        return isSet(container, "alwaysClientIdSuffix");
    }

    /** Null for a listener that is not a method adapter. */
    public static @Nullable Object errorHandler(Object listener) {
        return listener instanceof MessagingMessageListenerAdapter<?, ?> ? read(listener, "errorHandler") : null;
    }

    public static boolean hasBatchToRecordAdapter(Object listener) {
        return listener instanceof BatchMessagingMessageListenerAdapter<?, ?>
                && read(listener, "batchToRecordAdapter") != null;
    }

    /** Gives a record's payload as the adapter will give it to the listener. */
    public static Function<ConsumerRecord<?, ?>, @Nullable Object> payloadsOf(
            MessagingMessageListenerAdapter<?, ?> adapter) {
        if (!adapter.isConversionNeeded() || adapter.isConsumerRecords() || isSet(adapter, "isConsumerRecordList")) {
            return ConsumerRecord::value;
        }
        if (adapter instanceof BatchMessagingMessageListenerAdapter<?, ?> && !isSet(adapter, "isMessageList")) {
            UnaryOperator<Object> convert = conversion(adapter, BatchMessagingMessageListenerAdapter.class);
            return record -> ((List<?>) convert.apply(List.of(record))).get(0);
        }
        return conversion(adapter, MessagingMessageListenerAdapter.class)::apply;
    }

    /** The executor is a {@link ThreadFactory}, or else a {@link SimpleAsyncTaskExecutor}. */
    public static ThreadFactory threadsOf(Executor executor) {
        if (executor instanceof ThreadFactory factory) {
            return factory;
        }
        Method make = Objects.requireNonNull(
                ReflectionUtils.findMethod(SimpleAsyncTaskExecutor.class, "newThread", Runnable.class));
        ReflectionUtils.makeAccessible(make);
        return work -> (Thread) Objects.requireNonNull(ReflectionUtils.invokeMethod(make, executor, work));
    }

    static boolean configuresDeserializers(ConsumerFactory<?, ?> factory) {
        return isSet(factory, "configureDeserializers");
    }

    static <K, V> RecordFilterStrategy<K, V> filter(Object filteringAdapter) {
        return (RecordFilterStrategy<K, V>) Objects.requireNonNull(read(filteringAdapter, "recordFilterStrategy"));
    }

    static boolean acknowledgesDiscarded(Object filteringAdapter) {
        return isSet(filteringAdapter, "ackDiscarded");
    }

    /** The method is found by name, since its parameter types differ between the lines. */
    private static UnaryOperator<Object> conversion(Object adapter, Class<?> declaring) {
        Method convert = Arrays.stream(declaring.getDeclaredMethods())
                .filter(method -> method.getName().equals("toMessagingMessage"))
                .findFirst()
                .orElseThrow();
        ReflectionUtils.makeAccessible(convert);
        return input -> {
            Object message = ReflectionUtils.invokeMethod(convert, adapter, input, null, null);
            return ((Message<?>) Objects.requireNonNull(message)).getPayload();
        };
    }

    private static boolean isSet(Object owner, String field) {
        return Boolean.TRUE.equals(read(owner, field));
    }

    private static @Nullable Object read(Object owner, String field) {
        return new DirectFieldAccessor(owner).getPropertyValue(field);
    }
}
