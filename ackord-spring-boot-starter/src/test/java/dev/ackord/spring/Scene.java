package dev.ackord.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Wait;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** A fresh topic, dead-letter topic and group on a real broker, and the applications that read it. */
final class Scene implements AutoCloseable {
    /** Long enough for something that must not happen to have happened. */
    static final Duration A_WHILE = Duration.ofMillis(1_500);

    final KafkaCluster cluster = KafkaCluster.shared();
    final String topic;
    final String group = KafkaCluster.uniqueName("group");

    /** What the listeners saw, in order. */
    final List<String> seen = new CopyOnWriteArrayList<>();

    private final List<App> apps = new CopyOnWriteArrayList<>();

    Scene() {
        this(1);
    }

    Scene(int partitions) {
        topic = cluster.newTopic("topic", partitions);
        cluster.createTopic(topic + "-dlt", partitions);
    }

    static org.awaitility.core.ConditionFactory await() {
        return org.awaitility.Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(50))
                .dontCatchUncaughtExceptions();
    }

    App app(Object listener) {
        return app().withBean(listener);
    }

    App app() {
        App app = new App(cluster.bootstrapServers(), topic, group);
        apps.add(app);
        return app;
    }

    /** To the first partition, each keyed by its value and with that as its event id. */
    void send(String... values) {
        sendAll(Arrays.stream(values).map(value -> record(0, value, value)).toList());
    }

    ProducerRecord<String, String> record(int partition, String key, String value) {
        var record = new ProducerRecord<>(topic, partition, key, value);
        record.headers().add("eventId", value.getBytes(UTF_8));
        return record;
    }

    void sendAll(List<ProducerRecord<String, String>> records) {
        var sends = records.stream().map(Shared.PRODUCER::send).toList();
        Shared.PRODUCER.flush();
        sends.forEach(send -> Wait.forResult("a send", send));
    }

    long committed() {
        return committed(0);
    }

    long committed(int partition) {
        return cluster.committedOffset(group, topic, partition);
    }

    void awaitCommitted(long offset) {
        await().untilAsserted(() ->
                assertThat(committed()).as("committed, after %s", seen).isEqualTo(offset));
    }

    void awaitAllCommitted() {
        cluster.endOffsets(topic)
                .forEach((id, end) -> await().until(() -> end == 0 || committed(id.partition()) == end));
    }

    void awaitSeen(String... values) {
        await().untilAsserted(() -> assertThat(seen).contains(values));
    }

    void awaitAssigned(App app, int partitions) {
        await().until(() -> app.container().getAssignedPartitions().size() == partitions);
    }

    List<ConsumerRecord<String, String>> deadLetters() {
        return cluster.read(topic + "-dlt");
    }

    List<String> deadValues() {
        return deadLetters().stream().map(ConsumerRecord::value).toList();
    }

    @Override
    public void close() {
        apps.forEach(App::close);
    }

    private static final class Shared {
        static final KafkaProducer<String, String> PRODUCER = new KafkaProducer<>(
                KafkaCluster.shared().clientSettings(), new StringSerializer(), new StringSerializer());
    }
}
