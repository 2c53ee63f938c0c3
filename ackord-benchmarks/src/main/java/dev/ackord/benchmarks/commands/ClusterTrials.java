package dev.ackord.benchmarks.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Wait;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;

/** The commands that ask a cluster. Each input is written with plain clients, so its right answer is known. */
final class ClusterTrials {
    private static final int PARTITIONS = 10;
    private static final int RECORDS_PER_PARTITION = 20;
    private static final int COMMITTED = 3;
    private static final int LAG = RECORDS_PER_PARTITION - COMMITTED;
    private static final String TRACE = "\tat com.example.billing.Invoices.charge(Invoices.java:57)\n".repeat(8);

    private final List<String> ackord;
    private final KafkaCluster cluster;
    private final String server;
    private final Random random = new Random();
    private final Map<Integer, String> failedTopics = new HashMap<>();

    ClusterTrials(List<String> ackord, KafkaCluster cluster) {
        this.ackord = ackord;
        this.cluster = cluster;
        this.server = "--bootstrap-server=" + cluster.bootstrapServers();
    }

    Trial startUp() {
        return new Trial(
                Invocation.of(ackord, "--version").prints(1, "^ackord \\d"),
                kafka("TopicCommand", "--version").prints(1, "^\\d"));
    }

    /** With the shortest sample, since a longer one is a wait that the user chose. */
    Trial lag(int partitions) {
        String group = KafkaCluster.uniqueName("billing");
        IntStream.range(0, partitions / PARTITIONS).forEach(i -> commit(group, filledTopic()));
        return new Trial(
                Invocation.of(ackord, "lag", "--group", group, "--sample=1ms", server)
                        .exitsWith(1)
                        .prints(partitions, rowOfOffsets()),
                kafka("consumer.group.ConsumerGroupCommand", "--describe", "--group", group, server)
                        .prints(partitions, rowOfOffsets()));
    }

    Trial grow(int groups) {
        String topic = filledTopic();
        IntStream.range(0, groups).forEach(i -> commit(topic + "-reader-" + i, topic));
        return new Trial(
                Invocation.of(ackord, "grow", "--topic", topic, "--to", 2 * PARTITIONS, server)
                        .prints(groups, "-reader-\\d+ +" + PARTITIONS * LAG + " "),
                kafka("consumer.group.ConsumerGroupCommand", "--describe", "--all-groups", server)
                        .prints((long) groups * PARTITIONS, "^" + topic + "-reader-.*" + rowOfOffsets()));
    }

    Trial list(int letters) {
        String topic = failedTopic(letters) + "-dlt";
        return new Trial(
                Invocation.of(ackord, "dlq", "list", "--topic", topic, server)
                        .prints(4, "^" + grouped(letters / 4) + " x "),
                kafka(
                                "consumer.ConsoleConsumer",
                                "--topic",
                                topic,
                                "--from-beginning",
                                "--max-messages",
                                letters,
                                server)
                        .prints(letters, "^order "));
    }

    Trial replay(int letters) {
        String topic = failedTopic(letters);
        long[] runs = {0};
        return new Trial(
                Invocation.of(ackord, "dlq", "replay", "--topic", topic + "-dlt", "--execute", server)
                        .prints(1, "^Replayed " + grouped(letters) + " "),
                null,
                () -> {
                    if (offsetsIn(topic) < ++runs[0] * letters) {
                        throw new IllegalStateException("The letters did not reach " + topic);
                    }
                    List<String> history = List.of("ackord-replay-" + topic + "-dlt");
                    Wait.forResult(
                            "a fresh start",
                            cluster.admin().deleteTopics(history).all());
                });
    }

    private long offsetsIn(String topic) {
        return cluster.endOffsets(topic).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private String failedTopic(int letters) {
        return failedTopics.computeIfAbsent(letters, count -> {
            String topic = cluster.newTopic("payments", PARTITIONS);
            cluster.createTopic(topic + "-dlt", PARTITIONS);
            send(count, i -> letter(topic, i));
            return topic;
        });
    }

    private ProducerRecord<String, String> letter(String topic, int i) {
        String value = "order " + Long.toHexString(random.nextLong()).repeat(12);
        var letter = new ProducerRecord<>(topic + "-dlt", i % PARTITIONS, "key-" + random.nextInt(), value);
        letter.headers()
                .add("kafka_dlt-original-topic", topic.getBytes(UTF_8))
                .add(
                        "kafka_dlt-original-partition",
                        ByteBuffer.allocate(4).putInt(i % PARTITIONS).array())
                .add(
                        "kafka_dlt-original-offset",
                        ByteBuffer.allocate(8).putLong(i).array())
                .add("kafka_dlt-original-consumer-group", "billing".getBytes(UTF_8))
                .add("kafka_dlt-exception-fqcn", ("com.example.Failure" + i % 4).getBytes(UTF_8))
                .add("kafka_dlt-exception-message", ("Cannot charge order " + i).getBytes(UTF_8))
                .add("kafka_dlt-exception-stacktrace", TRACE.getBytes(UTF_8));
        return letter;
    }

    private String filledTopic() {
        String topic = cluster.newTopic("orders", PARTITIONS);
        send(PARTITIONS * RECORDS_PER_PARTITION, i -> new ProducerRecord<>(topic, i % PARTITIONS, "key-" + i, "order"));
        return topic;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A record that is missing makes the result wrong.
    private void send(int count, IntFunction<ProducerRecord<String, String>> records) {
        Map<String, Object> settings = cluster.clientSettings();
        settings.put("batch.size", 128 << 10);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            IntStream.range(0, count).mapToObj(records).forEach(producer::send);
        }
    }

    private void commit(String group, String topic) {
        Map<TopicPartition, OffsetAndMetadata> offsets = IntStream.range(0, PARTITIONS)
                .boxed()
                .collect(toMap(i -> new TopicPartition(topic, i), i -> new OffsetAndMetadata(COMMITTED)));
        Wait.forResult(
                "a commit",
                cluster.admin().alterConsumerGroupOffsets(group, offsets).all());
    }

    private static String rowOfOffsets() {
        return " " + COMMITTED + " +" + RECORDS_PER_PARTITION + " +" + LAG + " ";
    }

    private static String grouped(int number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Without its shell script and its logging, and with the JVM options that make Ackord's launcher start quickly. */
    private static Invocation kafka(String tool, Object... arguments) {
        List<String> program = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
                "-cp",
                System.getProperty("java.class.path"),
                "org.apache.kafka.tools." + tool);
        return Invocation.of(program, arguments);
    }
}
