package dev.ackord;

import dev.ackord.internal.HeaderText;
import dev.ackord.listen.Delivery;
import dev.ackord.listen.SliceHandler;
import io.micrometer.core.instrument.Timer;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.ReceiverContext;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;

/** Times each call of a handler, and continues the trace of each record in it. */
record ObservedHandler<K, V>(String group, SliceHandler<K, V> handler, Timer calls, ObservationRegistry observations)
        implements SliceHandler<K, V> {

    @Override
    public Form form() {
        return handler.form();
    }

    @Override
    public boolean acknowledges() {
        return handler.acknowledges();
    }

    @Override
    public void handle(List<ConsumerRecord<K, V>> records, Delivery delivery) throws Exception {
        long start = System.nanoTime();
        try {
            if (observations.isNoop()) {
                handler.handle(records, delivery);
            } else {
                handleTraced(records, delivery);
            }
        } finally {
            calls.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
        }
    }

    private void handleTraced(List<ConsumerRecord<K, V>> records, Delivery delivery) throws Exception {
        List<Observation> spans = records.stream().map(this::startProcess).toList();
        // A thread has one current span, and the work of a shared call belongs to no single record's trace.
        Observation.Scope scope = spans.size() == 1 ? spans.get(0).openScope() : Observation.Scope.NOOP;
        try (scope) {
            handler.handle(records, delivery);
        } catch (Throwable failure) {
            spans.forEach(span -> span.error(failure));
            throw failure;
        } finally {
            spans.forEach(Observation::stop);
        }
    }

    private Observation startProcess(ConsumerRecord<K, V> record) {
        ReceiverContext<Headers> context = new ReceiverContext<>(HeaderText::last);
        context.setCarrier(record.headers());
        return Observation.createNotStarted("ackord.process", () -> context, observations)
                .contextualName("process " + record.topic())
                .lowCardinalityKeyValue("messaging.system", "kafka")
                .lowCardinalityKeyValue("messaging.destination.name", record.topic())
                .lowCardinalityKeyValue("messaging.consumer.group.name", group)
                .highCardinalityKeyValue("messaging.destination.partition.id", Integer.toString(record.partition()))
                .highCardinalityKeyValue("messaging.kafka.offset", Long.toString(record.offset()))
                .start();
    }
}
