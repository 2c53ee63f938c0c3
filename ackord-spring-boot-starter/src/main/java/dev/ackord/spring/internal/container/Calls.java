package dev.ackord.spring.internal.container;

import static dev.ackord.spring.internal.Containers.isManual;

import dev.ackord.listen.Delivery;
import dev.ackord.listen.Ordering;
import dev.ackord.listen.RecordFailedException;
import dev.ackord.spring.internal.Batches;
import java.util.Objects;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.listener.CommonErrorHandler;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.kafka.listener.ListenerExecutionFailedException;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.kafka.support.KafkaHeaders;

/** What the calls of one member have in common, read from the container once, to keep each call cheap. */
final class Calls {
    private static final long PAUSE_CHECK_MILLIS = 20;

    final MessageListenerContainer container;
    final CallMeter meter;
    final ConsumerView view;
    final Consumer<?, ?> consumer;
    final boolean manual;
    final boolean immediate;
    final boolean cumulative;

    private final String group;
    private final @Nullable Header listenerInfo;
    private final @Nullable CommonErrorHandler applicationsHandler;
    private final CommonErrorHandler springsHandler = new DefaultErrorHandler();

    Calls(AckordKafkaMessageListenerContainer<?, ?> container, CallMeter meter, ConsumerView view) {
        this.container = container;
        this.meter = meter;
        this.view = view;
        consumer = view.readOnly();
        manual = isManual(container.getContainerProperties());
        immediate = container.getContainerProperties().getAckMode() == ContainerProperties.AckMode.MANUAL_IMMEDIATE;
        cumulative = container.parallelism().ordering() == Ordering.PARTITION;
        group = Objects.requireNonNull(container.getGroupId());
        byte[] info = container.getListenerInfo();
        listenerInfo = info == null ? null : new RecordHeader(KafkaHeaders.LISTENER_INFO, info);
        applicationsHandler = container.getCommonErrorHandler();
    }

    String group() {
        return group;
    }

    void addListenerInfo(ConsumerRecord<?, ?> record) {
        if (listenerInfo != null) {
            record.headers().add(listenerInfo);
        }
    }

    /**
     * Null where Ackord deals with the failure. It cannot once the listener has committed the records and then thrown,
     * which Spring retries all the same.
     */
    @Nullable
    CommonErrorHandler errorHandler(@Nullable Answer answer) {
        return applicationsHandler == null && answer != null && answer.isCommitted()
                ? springsHandler
                : applicationsHandler;
    }

    /** Wraps a failure as Spring's container does: error handlers and dead-letter headers depend on this shape. */
    RuntimeException decorate(RuntimeException thrown) {
        if (!(thrown instanceof ListenerExecutionFailedException)) {
            return new ListenerExecutionFailedException("Listener failed", group, thrown);
        }
        var decorated = new ListenerExecutionFailedException(
                Objects.requireNonNullElse(thrown.getMessage(), "Error occurred"), group, thrown.getCause());
        decorated.setStackTrace(thrown.getStackTrace());
        return decorated;
    }

    /** Waits out a pause, which is how some error handlers back off. Throws if the record is no longer to be tried. */
    void awaitRetry(ConsumerRecord<?, ?> record, Delivery delivery) throws InterruptedException {
        while (container.isRunning() && !delivery.isEnding()) {
            if (!container.isPauseRequested() && !container.isPartitionPauseRequested(Batches.partitionOf(record))) {
                return;
            }
            Thread.sleep(PAUSE_CHECK_MILLIS);
        }
        throw new RecordFailedException(record, new ErrorHandling.HandedBack());
    }
}
