package dev.ackord.spring.internal.container;

import dev.ackord.listen.Delivery;
import dev.ackord.listen.RecordFailedException;
import dev.ackord.listen.SliceHandler;
import dev.ackord.spring.internal.FilteredListener;
import dev.ackord.spring.internal.HiddenObservations;
import io.micrometer.observation.Observation;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.log.LogAccessor;
import org.springframework.kafka.listener.CommonErrorHandler;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.ListenerType;
import org.springframework.kafka.listener.ListenerUtils;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.kafka.listener.adapter.RecordFilterStrategy;
import org.springframework.kafka.support.KafkaHeaders;
import org.springframework.kafka.support.KafkaUtils;
import org.springframework.kafka.support.serializer.DeserializationException;
import org.springframework.kafka.support.serializer.ErrorHandlingDeserializer;
import org.springframework.kafka.support.serializer.SerializationUtils;

/** Calls a record listener, and the application's error handler when it fails. */
final class RecordInvoker<K, V> implements SliceHandler<K, V> {
    private static final LogAccessor SPRING_LOG = new LogAccessor(RecordInvoker.class);

    private final Calls calls;
    private final MessageListener<K, V> listener;
    private final ListenerType type;
    private final @Nullable RecordFilterStrategy<K, V> filter;
    private final boolean acknowledgesDiscarded;
    private final boolean attemptHeader;
    private final boolean checksNullKeys;
    private final boolean checksNullValues;

    @SuppressWarnings("unchecked")
    RecordInvoker(FilteredListener<K, V> target, Calls calls, Deserializer<K> keys, Deserializer<V> values) {
        this.calls = calls;
        listener = (MessageListener<K, V>) target.listener();
        HiddenObservations.hideFrom(listener);
        type = ListenerUtils.determineListenerType(listener);
        filter = target.filter();
        acknowledgesDiscarded = target.acknowledgesDiscarded();
        ContainerProperties properties = calls.container.getContainerProperties();
        attemptHeader = properties.isDeliveryAttemptHeader();
        checksNullKeys = properties.isCheckDeserExWhenKeyNull() || keys instanceof ErrorHandlingDeserializer<K>;
        checksNullValues = properties.isCheckDeserExWhenValueNull() || values instanceof ErrorHandlingDeserializer<V>;
    }

    @Override
    public Form form() {
        return Form.RECORD;
    }

    @Override
    public boolean acknowledges() {
        return calls.manual;
    }

    @Override
    public void handle(List<ConsumerRecord<K, V>> records, Delivery delivery) throws InterruptedException {
        deliver(records, 0, delivery);
    }

    /**
     * Returns when the listener or the error handler is through with the record at that index. All tries run on this
     * thread, because Spring's error handler counts them by thread.
     *
     * @throws RecordFailedException if the failure is left to Ackord
     */
    void deliver(List<ConsumerRecord<K, V>> records, int index, Delivery delivery) throws InterruptedException {
        ConsumerRecord<K, V> record = records.get(index);
        CommonErrorHandler handler = null;
        try {
            for (int attempt = delivery.attempt(); ; attempt++) {
                Answer answer = calls.manual ? new Answer.ToRecord(delivery, calls.immediate) : null;
                addHeaders(record, attempt);
                Observation observation = calls.meter.observe(record);
                Observation.Scope scope = observation.openScope();
                try (scope) {
                    RuntimeException failure = call(listener, record, answer, delivery, observation);
                    if (failure == null) {
                        return;
                    }
                    handler = handler != null ? handler : calls.errorHandler(answer);
                    if (handler == null) {
                        throw new RecordFailedException(record, CallMeter.causeOf(failure));
                    }
                    if (recovers(handler, failure, record, delivery)) {
                        return;
                    }
                }
                calls.awaitRetry(record, delivery);
                record = delivery.reread(records).get(index);
            }
        } finally {
            if (handler != null) {
                handler.clearThreadState();
            }
        }
    }

    /** Whether the listener is to get the record. Throws if it could not be deserialized. */
    boolean admits(ConsumerRecord<K, V> record) {
        checkDeserialized(record, record.value(), checksNullValues, KafkaUtils.VALUE_DESERIALIZER_EXCEPTION_HEADER);
        checkDeserialized(record, record.key(), checksNullKeys, KafkaUtils.KEY_DESERIALIZER_EXCEPTION_HEADER);
        return filter == null || !filter.filter(record);
    }

    /** One try of an admitted record, with no error handling. */
    void tryOnce(MessageListener<K, V> target, ConsumerRecord<K, V> record) {
        addHeaders(record, 1);
        Observation observation = calls.meter.observe(record);
        Observation.Scope scope = observation.openScope();
        try (scope) {
            RuntimeException failure = call(target, record, null, null, observation);
            if (failure != null) {
                throw failure;
            }
        }
    }

    /** Returns the failure, if any. Without a delivery, the record has been admitted already. */
    private @Nullable RuntimeException call(
            MessageListener<K, V> target,
            ConsumerRecord<K, V> record,
            @Nullable Answer answer,
            @Nullable Delivery delivery,
            Observation observation) {
        Object sample = calls.meter.start();
        RuntimeException failure = null;
        try {
            if (delivery == null || admits(record)) {
                invoke(target, record, answer);
            } else if (answer != null && acknowledgesDiscarded) {
                answer.acknowledge();
            } else {
                delivery.discard();
            }
        } catch (RuntimeException e) {
            failure = calls.decorate(e);
            observation.error(CallMeter.causeOf(failure));
        } finally {
            observation.stop();
        }
        calls.meter.end(sample, record, failure);
        if (answer != null) {
            answer.onEnd(failure == null);
        }
        return failure;
    }

    private void invoke(MessageListener<K, V> target, ConsumerRecord<K, V> record, @Nullable Answer answer) {
        switch (type) {
            case ACKNOWLEDGING_CONSUMER_AWARE -> target.onMessage(record, answer, calls.consumer);
            case ACKNOWLEDGING -> target.onMessage(record, answer);
            case CONSUMER_AWARE -> target.onMessage(record, calls.consumer);
            case SIMPLE -> target.onMessage(record);
        }
    }

    private boolean recovers(
            CommonErrorHandler handler, RuntimeException failure, ConsumerRecord<K, V> record, Delivery delivery) {
        Map<Object, Object> commits = new HashMap<>();
        Consumer<K, V> consumer = calls.view.forErrorHandler(delivery, commits);
        try {
            if (handler.seeksAfterHandling()) {
                handler.handleRemaining(failure, List.of(record), consumer, calls.container);
            } else if (!handler.handleOne(failure, record, consumer, calls.container)) {
                return false;
            }
        } catch (RuntimeException notYet) {
            return false;
        }
        // In MANUAL_IMMEDIATE, Spring leaves a recovered record to the next acknowledgement, which must then cover it.
        if (!calls.immediate || !commits.isEmpty() || !calls.cumulative) {
            delivery.acknowledgeThrough(1);
        }
        return true;
    }

    private void addHeaders(ConsumerRecord<K, V> record, int attempt) {
        if (attemptHeader) {
            record.headers()
                    .add(
                            KafkaHeaders.DELIVERY_ATTEMPT,
                            ByteBuffer.allocate(Integer.BYTES).putInt(attempt).array());
        }
        calls.addListenerInfo(record);
    }

    private static void checkDeserialized(
            ConsumerRecord<?, ?> record, @Nullable Object part, boolean checksNull, String header) {
        Object found = part == null && checksNull
                ? SerializationUtils.getExceptionFromHeader(record, header, SPRING_LOG)
                : part;
        if (found instanceof DeserializationException failure) {
            throw failure;
        }
    }
}
