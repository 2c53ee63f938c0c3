package dev.ackord.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Wait;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Plain Kafka clients that put a cluster into the state that a test needs. Closing it stops them all. */
public final class Traffic implements AutoCloseable {
    public final KafkaCluster cluster;
    private final Deque<AutoCloseable> open = new ArrayDeque<>();
    private final KafkaProducer<byte[], byte[]> producer;

    /** What a member does with each poll. */
    public interface Loop {
        void accept(KafkaConsumer<byte[], byte[]> consumer, ConsumerRecords<byte[], byte[]> records)
                throws InterruptedException;
    }

    public interface Step {
        void run() throws InterruptedException;
    }

    public Traffic(KafkaCluster cluster) {
        this.cluster = cluster;
        this.producer = producer(Map.of());
    }

    /** The options that name this cluster, with time for an overloaded machine. */
    public List<String> options() {
        return List.of("--bootstrap-server", cluster.bootstrapServers(), "--timeout", "60s");
    }

    public <T extends AutoCloseable> T own(T resource) {
        open.push(resource);
        return resource;
    }

    public KafkaProducer<byte[], byte[]> producer(Map<String, ?> extra) {
        Map<String, Object> settings = cluster.clientSettings();
        settings.putAll(extra);
        var created = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        own(() -> created.close(Duration.ZERO));
        return created;
    }

    /** A producer whose transaction has begun. */
    public KafkaProducer<byte[], byte[]> transaction(String id) {
        var transactional = producer(Map.of("transactional.id", id, "transaction.timeout.ms", 600_000));
        transactional.initTransactions();
        transactional.beginTransaction();
        return transactional;
    }

    public void send(List<ProducerRecord<byte[], byte[]>> records) {
        List<Future<RecordMetadata>> sends =
                records.stream().map(producer::send).toList();
        sends.forEach(send -> Wait.forResult("a send", send));
    }

    /** Sends records keyed key-0, key-1 and so on. With a null partition the keys decide. */
    public void fill(String topic, Integer partition, int count) {
        send(IntStream.range(0, count)
                .mapToObj(i -> new ProducerRecord<>(topic, partition, bytes("key-" + i), bytes("value-" + i)))
                .toList());
    }

    /** Keeps sending about a hundred records a second. */
    public void stream(String topic, int partition) {
        repeat(() -> {
            fill(topic, partition, 5);
            Thread.sleep(50);
        });
    }

    public void commit(String group, String topic, int partition, long offset) {
        var offsets = Map.of(new TopicPartition(topic, partition), new OffsetAndMetadata(offset));
        Wait.forResult(
                "a commit",
                cluster.admin().alterConsumerGroupOffsets(group, offsets).all());
    }

    public KafkaConsumer<byte[], byte[]> consumer(String group, Map<String, ?> extra) {
        Map<String, Object> settings = cluster.clientSettings();
        settings.putAll(Map.of(
                "group.id",
                group,
                "enable.auto.commit",
                false,
                "auto.offset.reset",
                "earliest",
                "isolation.level",
                "read_committed",
                "heartbeat.interval.ms",
                200,
                "max.poll.records",
                10));
        settings.putAll(extra);
        var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        own(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
        return consumer;
    }

    /** Starts a member of the group, on a thread of its own. */
    public void member(String group, String topic, Loop loop) {
        var consumer = consumer(group, Map.of());
        consumer.subscribe(List.of(topic));
        repeat(() -> loop.accept(consumer, consumer.poll(Duration.ofMillis(100))));
    }

    public void awaitStable(String group, int members) {
        Wait.until(group + " to be stable", () -> {
            try {
                var described = Wait.forResult(
                                group,
                                cluster.admin()
                                        .describeConsumerGroups(List.of(group))
                                        .all())
                        .get(group);
                return described.groupState().toString().equals("Stable")
                        && described.members().size() == members;
            } catch (KafkaException notThereYet) {
                return false;
            }
        });
    }

    public void awaitCommit(String group, String topic, int partition, long atLeast) {
        Wait.until("a commit of " + group, () -> cluster.committedOffset(group, topic, partition) >= atLeast);
    }

    private void repeat(Step step) {
        AtomicBoolean stopped = new AtomicBoolean();
        Thread thread = new Thread(() -> {
            while (!stopped.get()) {
                try {
                    step.run();
                } catch (InterruptedException | RuntimeException e) {
                    // A rebalance may refuse a commit, and closing interrupts.
                }
            }
        });
        thread.start();
        own(() -> {
            stopped.set(true);
            thread.interrupt();
            thread.join();
        });
    }

    /** A dead letter with the headers that Spring's recoverer writes. */
    public static ProducerRecord<byte[], byte[]> springLetter(
            String topic, int partition, long offset, String group, String cause, byte[] key, byte[] value) {
        var letter = new ProducerRecord<>(topic + "-dlt", partition, key, value);
        letter.headers()
                .add("eventId", bytes("id-" + partition + "-" + offset))
                .add("kafka_dlt-original-topic", bytes(topic))
                .add(
                        "kafka_dlt-original-partition",
                        ByteBuffer.allocate(4).putInt(partition).array())
                .add(
                        "kafka_dlt-original-offset",
                        ByteBuffer.allocate(8).putLong(offset).array())
                .add("kafka_dlt-original-consumer-group", bytes(group))
                .add(
                        "kafka_dlt-exception-fqcn",
                        bytes("org.springframework.kafka.listener.ListenerExecutionFailedException"))
                .add("kafka_dlt-exception-cause-fqcn", bytes(cause))
                .add("kafka_dlt-exception-message", bytes("Listener failed"));
        return letter;
    }

    public static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    @Override
    public void close() throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
    }
}
