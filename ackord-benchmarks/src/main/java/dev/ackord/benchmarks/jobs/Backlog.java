package dev.ackord.benchmarks.jobs;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A topic that holds the first {@code size} events. It is filled once, and every pass reads some tail of it. */
public record Backlog(Shape shape, int size) implements Serializable {
    String topic() {
        return "backlog-" + shape.distribution() + (shape.resends() ? "-resent" : "");
    }

    /** Creates and fills the topic, unless an earlier workload has. */
    void fill(Stage stage) throws Exception {
        String topic = topic();
        if (Topics.exists(stage, topic)) {
            return;
        }
        // Written to disk now, or the kernel would do it during a run.
        Topics.create(stage, topic, Map.of("flush.messages", "100000"));
        Events events = new Events(shape);
        AtomicReference<Exception> failure = new AtomicReference<>();
        Map<String, Object> settings =
                Map.of("bootstrap.servers", stage.bootstrapServers(), "batch.size", 256 * 1024, "linger.ms", 100);
        try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (int index = 0; index < size; index++) {
                var unused =
                        producer.send(events.record(topic, index), (sent, error) -> failure.compareAndSet(null, error));
            }
        }
        if (failure.get() != null) {
            throw new ExecutionException("Could not fill " + topic, failure.get());
        }
    }

    /** The offsets at which a group has read exactly the events before {@code index}. */
    Map<TopicPartition, OffsetAndMetadata> offsetsAt(int index) {
        Events events = new Events(shape);
        long[] counts = new long[shape.partitions()];
        new Span(0, index).indexes().forEach(event -> counts[events.partition(event)]++);
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        for (int partition = 0; partition < counts.length; partition++) {
            offsets.put(new TopicPartition(topic(), partition), new OffsetAndMetadata(counts[partition]));
        }
        return offsets;
    }
}
