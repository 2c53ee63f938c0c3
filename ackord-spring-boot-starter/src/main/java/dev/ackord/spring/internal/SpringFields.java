package dev.ackord.spring.internal;

import java.lang.reflect.Method;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;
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
        return Boolean.TRUE.equals(read(container, "alwaysClientIdSuffix"));
    }

    /** Null for a listener that is not a method adapter. */
    public static @Nullable Object errorHandler(Object listener) {
        return listener instanceof MessagingMessageListenerAdapter<?, ?> ? read(listener, "errorHandler") : null;
    }

    public static boolean takesRecordList(MessagingMessageListenerAdapter<?, ?> adapter) {
        return Boolean.TRUE.equals(read(adapter, "isConsumerRecordList"));
    }

    public static boolean hasBatchToRecordAdapter(Object listener) {
        return listener instanceof BatchMessagingMessageListenerAdapter<?, ?>
                && read(listener, "batchToRecordAdapter") != null;
    }

    /** Converts a record as the adapter will. The method's parameter types differ between the lines. */
    public static Function<ConsumerRecord<?, ?>, Message<?>> conversionOf(
            MessagingMessageListenerAdapter<?, ?> adapter) {
        Method convert = ReflectionUtils.getUniqueDeclaredMethods(
                MessagingMessageListenerAdapter.class,
                method -> method.getName().equals("toMessagingMessage"))[0];
        ReflectionUtils.makeAccessible(convert);
        return record ->
                (Message<?>) Objects.requireNonNull(ReflectionUtils.invokeMethod(convert, adapter, record, null, null));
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
        return Boolean.TRUE.equals(read(factory, "configureDeserializers"));
    }

    static <K, V> RecordFilterStrategy<K, V> filter(Object filteringAdapter) {
        return (RecordFilterStrategy<K, V>) Objects.requireNonNull(read(filteringAdapter, "recordFilterStrategy"));
    }

    static boolean acknowledgesDiscarded(Object filteringAdapter) {
        return Boolean.TRUE.equals(read(filteringAdapter, "ackDiscarded"));
    }

    private static @Nullable Object read(Object owner, String field) {
        return new DirectFieldAccessor(owner).getPropertyValue(field);
    }
}
