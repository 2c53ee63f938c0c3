package dev.ackord.listen;

import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.ackord.Ackord;
import dev.ackord.Telemetry;
import dev.ackord.support.Logs;
import dev.ackord.support.Waiting;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Ledger;
import dev.ackord.testkit.Wait;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.parallel.Execution;

/** A fresh topic and group on a real broker, written to and inspected by Kafka's own clients. */
@Execution(CONCURRENT)
abstract class Scene {
    /** Long enough for something that must not happen to have happened. */
    static final Duration A_WHILE = Duration.ofMillis(1_500);

    enum Protocol {
        EAGER(RangeAssignor.class),
        COOPERATIVE(CooperativeStickyAssignor.class),
        CONSUMER(null);

        private final Class<?> assignor;

        Protocol(Class<?> assignor) {
            this.assignor = assignor;
        }

        <K, V> ListenerBuilder<K, V> on(ListenerBuilder<K, V> listener) {
            return assignor == null
                    ? listener.setting("group.protocol", "consumer")
                    : listener.setting("partition.assignment.strategy", assignor.getName())
                            .setting("heartbeat.interval.ms", 200);
        }
    }

    /** Holds handlers until the test opens it, or ends. */
    static final class Gate {
        private final CountDownLatch opened = new CountDownLatch(1);
        private final CountDownLatch reached = new CountDownLatch(1);

        void pass() throws InterruptedException {
            reached.countDown();
            opened.await();
        }

        /** As a handler would that is stuck in a socket read. */
        void passIgnoringInterrupts() {
            while (true) {
                try {
                    pass();
                    return;
                } catch (InterruptedException ignored) {
                    // That is the point.
                }
            }
        }

        void awaitReached() throws InterruptedException {
            assertThat(reached.await(Waiting.LIMIT.toSeconds(), TimeUnit.SECONDS))
                    .as("a handler reached the gate")
                    .isTrue();
        }

        void open() {
            opened.countDown();
        }
    }

    final KafkaCluster cluster;
    final String topic = KafkaCluster.uniqueName("topic");
    final String deadLetterTopic = topic + "-dlt";
    final String group = KafkaCluster.uniqueName("group");
    final Logs logs = new Logs();
    final Ledger ledger = new Ledger();

    /** The values that {@link #note} saw, in order. */
    final List<String> handled = new CopyOnWriteArrayList<>();

    private final Map<String, Integer> calls = new ConcurrentHashMap<>();
    private final Deque<AutoCloseable> resources = new ArrayDeque<>(List.of(logs));
    private final List<Gate> gates = new CopyOnWriteArrayList<>();
    private Ackord ackord;
    private Producer<byte[], byte[]> producer;
    private int events;

    Scene() {
        this(KafkaCluster.shared());
    }

    Scene(KafkaCluster cluster) {
        this.cluster = cluster;
    }

    @AfterEach
    void closeEverything() throws Exception {
        gates.forEach(Gate::open);
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
    }

    <T extends AutoCloseable> T closing(T resource) {
        resources.push(resource);
        return resource;
    }

    Gate gate() {
        Gate gate = new Gate();
        gates.add(gate);
        return gate;
    }

    /** Makes the connection that later listeners of this test use. */
    Ackord connect(Map<String, Object> settings, Telemetry telemetry) {
        ackord = closing(Ackord.connect(settings, telemetry));
        return ackord;
    }

    Ackord ackord() {
        return ackord != null ? ackord : connect(cluster.clientSettings(), Telemetry.NONE);
    }

    /** A listener on the topic, with every default but the length of its back-off. */
    ListenerBuilder<String, String> listener() {
        return listener(new StringDeserializer(), new StringDeserializer());
    }

    <K, V> ListenerBuilder<K, V> listener(Deserializer<K> keys, Deserializer<V> values) {
        return ackord().listener(group, keys, values)
                .topics(topic)
                .backOff(Duration.ofMillis(10), Duration.ofMillis(200));
    }

    void createTopic(int partitions) {
        cluster.createTopic(topic, partitions);
    }

    void createTopic(String name, Map<String, String> config) {
        cluster.createTopic(new NewTopic(name, 1, (short) 1).configs(config));
    }

    Producer<byte[], byte[]> newProducer(Map<String, ?> more) {
        Map<String, Object> settings = cluster.clientSettings();
        settings.putAll(more);
        return closing(new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    ProducerRecord<byte[], byte[]> record(int partition, String key, String value) {
        return new ProducerRecord<>(topic, partition, bytes(key), bytes(value));
    }

    void send(List<ProducerRecord<byte[], byte[]>> records) {
        if (producer == null) {
            producer = newProducer(Map.of("max.request.size", 2_000_000));
        }
        var sent = records.stream().map(producer::send).toList();
        producer.flush();
        sent.forEach(future -> Wait.forResult("a send", future));
    }

    /** Sends to partition 0. A value's key is its first letter, so "a1" and "a2" share one. */
    void send(String... values) {
        send(List.of(values).stream()
                .map(value -> record(0, value.substring(0, 1), value))
                .toList());
    }

    /** Sends events that the ledger knows, numbered on from the last call and dealt round the keys. */
    void sendEvents(int count, int keys, int partitions) {
        send(IntStream.range(events, events + count)
                .mapToObj(i -> {
                    ledger.acknowledged("event-" + i, "key-" + i % keys);
                    return record(i % keys % partitions, "key-" + i % keys, "event-" + i);
                })
                .toList());
        events += count;
    }

    /** The plainest handler. */
    void note(ConsumerRecord<?, ?> record) {
        String value = String.valueOf(record.value());
        ledger.arrived(value);
        handled.add(value);
    }

    /** Counts a call for this record's value, and returns which call it is, from 1. */
    int call(ConsumerRecord<?, ?> record) {
        return calls.merge(String.valueOf(record.value()), 1, Integer::sum);
    }

    int calls(String value) {
        return calls.getOrDefault(value, 0);
    }

    int allCalls() {
        return calls.values().stream().mapToInt(Integer::intValue).sum();
    }

    TopicPartition partition(int number) {
        return new TopicPartition(topic, number);
    }

    Map<TopicPartition, OffsetAndMetadata> commits() {
        return Wait.forResult(
                "the commits", cluster.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    }

    /** The committed offset of partition 0, or -1. */
    long committed() {
        return cluster.committedOffset(group, topic, 0);
    }

    void awaitCommitted(long offset) {
        eventually(() -> assertThat(committed()).as("the committed offset").isEqualTo(offset));
    }

    void awaitAllCommitted() {
        Map<TopicPartition, Long> ends = cluster.endOffsets(topic);
        eventually(() -> {
            Map<TopicPartition, OffsetAndMetadata> commits = commits();
            ends.forEach((partition, end) -> assertThat(commits.get(partition))
                    .as("the commit of " + partition)
                    .isNotNull()
                    .extracting(OffsetAndMetadata::offset)
                    .isEqualTo(end));
        });
    }

    void awaitHandled(String... values) {
        eventually(() -> assertThat(handled).contains(values));
    }

    static void awaitAssigned(Listener listener, int partitions) {
        eventually(() -> assertThat(listener.assignment()).hasSize(partitions));
    }

    /** Waits until the listener's oldest unfinished record waits for this reason. */
    static Health.Unfinished awaitOldest(Listener listener, Health.Reason reason) {
        return await().until(
                        () -> listener.health().oldest(),
                        oldest -> oldest.isPresent() && oldest.get().reason() == reason)
                .orElseThrow();
    }

    List<String> deadLetters() {
        return cluster.read(deadLetterTopic).stream().map(ConsumerRecord::value).toList();
    }

    static byte[] bytes(String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }

    static String header(ConsumerRecord<?, ?> record, String name) {
        return new String(record.headers().lastHeader(name).value(), UTF_8);
    }
}
