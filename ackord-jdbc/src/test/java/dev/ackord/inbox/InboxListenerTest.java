package dev.ackord.inbox;

import static dev.ackord.jdbc.TestDatabase.execute;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.Ackord;
import dev.ackord.jdbc.DatabaseContract;
import dev.ackord.jdbc.TestDatabase;
import dev.ackord.listen.Health;
import dev.ackord.listen.Listener;
import dev.ackord.listen.ListenerBuilder;
import dev.ackord.listen.Ordering;
import dev.ackord.outbox.Outbox;
import dev.ackord.outbox.Relay;
import dev.ackord.publish.Publisher;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.database.DatabaseKind;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The inbox inside a real listener. An event's value is also its id. */
class InboxListenerTest extends DatabaseContract {
    private static final EventId ID = EventId.header("eventId");

    private final KafkaCluster kafka = KafkaCluster.shared();
    private final String group = KafkaCluster.uniqueName("group");
    private final String topic = kafka.newTopic("orders", 1);
    private final Ackord ackord = Ackord.connect(kafka.clientSettings());

    InboxListenerTest() {
        super(DatabaseKind.POSTGRESQL);
    }

    @BeforeEach
    void createTable() throws SQLException {
        database.execute("CREATE TABLE applied (seq BIGSERIAL, value TEXT)");
    }

    @AfterEach
    void stopListeners() {
        ackord.close();
    }

    private void publish(String... values) {
        try (Publisher<String, String> publisher = ackord.publisher(new StringSerializer(), new StringSerializer())) {
            assertThat(List.of(values).stream()
                            .map(value -> publisher.send(new ProducerRecord<>(topic, value, value), value))
                            .toList())
                    .allSatisfy(sent -> assertThat(sent).succeedsWithin(Duration.ofMinutes(2)));
        }
    }

    private ListenerBuilder<String, String> listener(String name) {
        return ackord.listener(name, new StringDeserializer(), new StringDeserializer())
                .topics(topic);
    }

    private void awaitCommit(String name, long offset) {
        await().until(() -> kafka.committedOffset(name, topic, 0) >= offset);
    }

    private static void append(ConsumerRecord<String, String> record, Connection connection) throws SQLException {
        execute(connection, "INSERT INTO applied (value) VALUES (?)", record.value());
    }

    private List<Object> applied() throws SQLException {
        return database.column("SELECT value FROM applied ORDER BY seq");
    }

    private List<String> deadLetters() {
        return kafka.read(topic + "-dlt").stream().map(ConsumerRecord::value).toList();
    }

    private static String[] numbers(int count) {
        return IntStream.range(0, count).mapToObj(String::valueOf).toArray(String[]::new);
    }

    @Test
    void chargesEachOrderOnceBesideAPoisonRecordByDefault() throws Exception {
        List<String> gatewayCharges = new CopyOnWriteArrayList<>();
        publish("1", "2", "poison", "3", "2", "4");
        listener(group).start(Inbox.on(database.pool(), ID).onRecord((order, connection) -> {
            append(order, connection);
            gatewayCharges.add("order " + Integer.parseInt(order.value()));
        }));
        awaitCommit(group, 6);
        assertThat(gatewayCharges).containsExactly("order 1", "order 2", "order 3", "order 4");
        assertThat(applied()).containsExactly("1", "2", "3", "4");
        assertThat(deadLetters()).containsExactly("poison");
    }

    @Test
    void deadLettersOnlyTheGuiltyRecordsOfSharedTransactions() throws Exception {
        database.execute("ALTER TABLE applied ADD UNIQUE (value) DEFERRABLE INITIALLY DEFERRED");
        database.execute("INSERT INTO applied (value) VALUES ('150')");
        publish(numbers(200));
        EventId id = EventId.from(
                (ConsumerRecord<String, String> record) -> record.value().equals("100") ? null : record.value());
        listener(group)
                .attempts(1)
                .start(Inbox.on(database.pool(), id).sharingTransactions().onRecord((record, connection) -> {
                    append(record, connection);
                    execute(connection, "SELECT 1 / ?", Integer.parseInt(record.value()) - 50);
                }));
        awaitCommit(group, 200);
        assertThat(deadLetters()).containsExactly("50", "100", "150");
        assertThat(applied().subList(1, 198))
                .isEqualTo(List.of(numbers(200)).stream()
                        .filter(n -> !n.matches("50|100|150"))
                        .toList());
    }

    @Test
    void spendsNoAttemptOnDeadlocksOrARestartOfTheDatabase() throws Exception {
        database.execute("CREATE TABLE total AS SELECT id, 0 AS n FROM generate_series(0, 2) id");
        kafka.createTopic(topic + "-dlt", 1);
        publish(numbers(600));
        AtomicBoolean restarted = new AtomicBoolean();
        listener(group)
                .ordering(Ordering.KEY)
                .concurrency(3)
                .attempts(1)
                .start(Inbox.on(database.pool(), ID).sharingTransactions().onRecord((record, connection) -> {
                    execute(
                            connection,
                            "UPDATE total SET n = n + 1 WHERE id = ?",
                            new Random(record.offset()).nextInt(3));
                    if (record.value().equals("300") && !restarted.getAndSet(true)) {
                        TestDatabase.server(kind).restart();
                    }
                }));
        awaitCommit(group, 600);
        database.pool().getHikariPoolMXBean().softEvictConnections();
        assertThat(database.column("SELECT sum(n) FROM total")).containsExactly(600L);
        assertThat(deadLetters()).isEmpty();
    }

    @Test
    void takesNoRecordOfARecreatedTopicForADuplicate() throws Exception {
        publish("old 1", "old 2");
        Inbox inbox = Inbox.on(database.pool(), EventId.position());
        Listener listener = listener(group).start(inbox.onRecord(InboxListenerTest::append));
        awaitCommit(group, 2);
        kafka.admin().deleteTopics(List.of(topic)).all().get();
        await().ignoreExceptions().until(() -> ackord.createTopic(topic, 1));
        publish("new 1", "new 2", "new 3");
        await().until(() -> applied().size() == 5 || listener.awaitTermination(Duration.ZERO));
        if (applied().size() < 5) {
            Health health = listener.health();
            assertThat(health.problem()).asString().contains(topic);
            listener(group).start(inbox.onRecord(InboxListenerTest::append));
        }
        await().until(() -> applied().contains("new 3"));
        assertThat(applied()).containsExactly("old 1", "old 2", "new 1", "new 2", "new 3");
        assertThat(inbox.duplicatesSkipped()).isZero();
    }

    @Test
    void acceptsAReplayedDeadLetterOnlyInTheGroupThatFailed() throws Exception {
        String failing = KafkaCluster.uniqueName("failing");
        Inbox inbox = Inbox.on(database.pool(), ID);
        AtomicBoolean mended = new AtomicBoolean();
        publish("order");
        listener(group).start(inbox.onRecord(InboxListenerTest::append));
        listener(failing).attempts(1).start(inbox.onRecord((record, connection) -> {
            execute(connection, "INSERT INTO applied (value) VALUES ('by the group that failed')");
            if (!mended.get()) {
                throw new IllegalStateException("not yet");
            }
        }));
        awaitCommit(group, 1);
        awaitCommit(failing, 1);
        mended.set(true);

        // Replayed with no marker for one group, so that nothing but the inbox tells the groups apart.
        ConsumerRecord<String, String> deadLetter = kafka.read(topic + "-dlt").get(0);
        publish(new String(deadLetter.headers().lastHeader("eventId").value(), UTF_8));
        awaitCommit(group, 2);
        awaitCommit(failing, 2);
        assertThat(applied()).containsExactly("order", "by the group that failed");
    }

    @Test
    void writesToTheOutboxInTheSameTransaction() {
        String replies = kafka.newTopic("replies", 1);
        Outbox<String, String> outbox = Outbox.on(database.pool(), new StringSerializer(), new StringSerializer());
        Relay.start(ackord, database.pool());
        publish("1", "poison", "1", "2");
        listener(group)
                .attempts(1)
                .start(Inbox.on(database.pool(), ID).sharingTransactions().onRecord((order, connection) -> {
                    outbox.add(connection, new ProducerRecord<>(replies, "k", "reply " + order.value()));
                    execute(connection, "SELECT CAST(? AS INTEGER)", order.value());
                }));
        await().untilAsserted(() -> assertThat(kafka.read(replies))
                .extracting(ConsumerRecord::value)
                .containsExactly("reply 1", "reply 2"));
    }
}
