package dev.ackord.benchmarks.jobs;

import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends events to a topic as fast as a producer can. */
final class Feeder implements AutoCloseable {
    private final Events events;
    private final String topic;
    private final Producer<byte[], byte[]> producer;

    Feeder(Stage stage, String topic) {
        this.topic = topic;
        events = new Events(stage.shape());
        Map<String, Object> settings = Map.ofEntries(
                Map.entry("bootstrap.servers", stage.site().bootstrapServers()),
                Map.entry("batch.size", 256 << 10),
                Map.entry("buffer.memory", 128 << 20),
                Map.entry("linger.ms", 100),
                Map.entry("retry.backoff.ms", 10));
        producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Returns when the brokers have confirmed them all. */
    void send(Span span) throws ExecutionException {
        AtomicReference<Exception> failure = new AtomicReference<>();
        Callback noteFailure = (sent, error) -> failure.compareAndSet(null, error);
        for (int index = span.from(); index < span.to(); index++) {
            var unused = producer.send(events.record(topic, index), noteFailure);
        }
        producer.flush();
        if (failure.get() != null) {
            throw new ExecutionException("Could not fill " + topic, failure.get());
        }
    }

    @Override
    public void close() {
        producer.close();
    }
}
