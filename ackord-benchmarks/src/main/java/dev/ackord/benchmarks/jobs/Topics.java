package dev.ackord.benchmarks.jobs;

import dev.ackord.EventIds;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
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
        // A deleted topic's pages must go at once, or the kernel writes them out during a later run.
        create(stage, topic, Map.of("file.delete.delay.ms", "0"));
    }

    static void create(Stage stage, String topic, Map<String, String> settings) throws Exception {
        Admin admin = stage.admin();
        Shape shape = stage.shape();
        NewTopic request = new NewTopic(topic, shape.partitions(), (short) 1).configs(settings);
        admin.createTopics(List.of(request)).all().get();
        Await.until(topic + " exists", stage.patience(), () -> exists(stage, topic));
        // Answered only once the broker leads the partition.
        admin.listOffsets(Map.of(new TopicPartition(topic, shape.partitions() - 1), OffsetSpec.latest()))
                .all()
                .get();
    }

    static boolean exists(Stage stage, String topic) throws InterruptedException, ExecutionException {
        return stage.admin().listTopics().names().get().contains(topic);
    }

    static void delete(Stage stage, String topic) throws InterruptedException, ExecutionException {
        stage.admin().deleteTopics(List.of(topic)).all().get();
    }

    /** Checks that a {@code read_committed} reader of the pass's output sees the span once, in order, with event ids. */
    static void verifyOutput(Pass pass, Span span) {
        Shape shape = pass.stage().shape();
        Tally tally = new Tally(span, shape.keys());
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
        tally.verify();
    }
}
