package dev.ackord.benchmarks.jobs;

import dev.ackord.EventIds;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Creates topics, and reads back what a contender wrote. */
final class Topics {
    private Topics() {}

    private static List<TopicPartition> partitions(String topic, Shape shape) {
        return IntStream.range(0, shape.partitions())
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
    }

    static void create(Stage stage, String topic) throws Exception {
        create(stage, topic, Map.of());
    }

    /** The topic has a replica on each broker, and a write needs a majority of them. */
    static void create(Stage stage, String topic, Map<String, String> extras) throws Exception {
        Admin admin = stage.admin();
        int brokers = stage.site().brokers();
        Map<String, String> settings = new HashMap<>(extras);
        settings.put("min.insync.replicas", String.valueOf(brokers / 2 + 1));
        // A deleted topic's pages must go at once, or the kernel writes them out during a later run.
        settings.put("file.delete.delay.ms", "0");
        NewTopic request = new NewTopic(topic, stage.shape().partitions(), (short) brokers).configs(settings);
        admin.createTopics(List.of(request)).all().get();
        Await.until(
                topic + " has its leaders", stage.patience(), () -> exists(stage, topic) && hasLeaders(stage, topic));
    }

    private static boolean hasLeaders(Stage stage, String topic) throws InterruptedException, ExecutionException {
        Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
        partitions(topic, stage.shape()).forEach(partition -> ends.put(partition, OffsetSpec.latest()));
        try {
            // Only a leader answers this.
            stage.admin().listOffsets(ends).all().get();
            return true;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RetriableException) {
                return false;
            }
            throw e;
        }
    }

    static boolean exists(Stage stage, String topic) throws InterruptedException, ExecutionException {
        return stage.admin().listTopics().names().get().contains(topic);
    }

    static void delete(Stage stage, String topic) throws InterruptedException, ExecutionException {
        stage.admin().deleteTopics(List.of(topic)).all().get();
    }

    /** What a {@code read_committed} reader of the pass's output sees. Each record must have an event id. */
    static Tally readOutput(Pass pass, Span span) {
        Shape shape = pass.stage().shape();
        Tally tally = new Tally(span, shape);
        Map<String, Object> settings = pass.consumerSettings();
        settings.remove("group.id");
        settings.put("max.poll.records", 10_000);
        settings.put("fetch.max.wait.ms", 10);
        try (var reader = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            List<TopicPartition> partitions = partitions(pass.outputTopic(), shape);
            reader.assign(partitions);
            Map<TopicPartition, Long> ends = reader.endOffsets(partitions);
            while (ends.entrySet().stream().anyMatch(end -> reader.position(end.getKey()) < end.getValue())) {
                for (var record : reader.poll(Duration.ofMillis(100))) {
                    WrongResult.unless(
                            record.headers().lastHeader(EventIds.HEADER) != null, "an output has no event id");
                    tally.add(record.value());
                }
            }
        }
        return tally;
    }
}
