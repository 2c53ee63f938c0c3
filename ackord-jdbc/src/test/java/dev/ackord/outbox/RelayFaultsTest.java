package dev.ackord.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.Ackord;
import dev.ackord.internal.Clients;
import dev.ackord.internal.Problems;
import dev.ackord.internal.jdbc.Database;
import dev.ackord.jdbc.TestDatabase;
import dev.ackord.outbox.Backlog.SetAside;
import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.database.DatabaseKind;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Test;

/** What the relay does when things go wrong. None of it depends on the kind of database. */
class RelayFaultsTest extends OutboxFixture {
    private static final List<String> HUNDRED =
            IntStream.rangeClosed(1, 100).mapToObj(String::valueOf).toList();

    RelayFaultsTest() {
        super(DatabaseKind.POSTGRESQL, KafkaCluster.shared());
    }

    /** Makes the first send of row 3 fail. */
    public static final class FailsRowThreeOnce implements Partitioner {
        static final AtomicBoolean FAILED = new AtomicBoolean();

        @Override
        public int partition(
                String topic, Object key, byte[] keyBytes, Object value, byte[] valueBytes, Cluster cluster) {
            if (new String(valueBytes, UTF_8).equals("3") && !FAILED.getAndSet(true)) {
                throw new KafkaException("planted");
            }
            return 0;
        }

        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void close() {}
    }

    @Test
    void keepsAKeyInOrderThroughAFailedSendAndARelayThatFreezesAndThaws() throws Exception {
        commit(HUNDRED.stream().map(value -> record("k", value)).toList());
        try (ChildJvm first = ChildJvm.start(RelayProcess.class, kafka.bootstrapServers(), database.url());
                Ackord second = Ackord.connect(Map.of(
                        "bootstrap.servers", kafka.bootstrapServers(), "partitioner.class", FailsRowThreeOnce.class))) {
            first.awaitLine("holding");
            first.freeze();
            Relay.builder(second, database.pool()).lease(RelayProcess.LEASE).start();
            awaitDepth(0);
            commit(List.of(record("k", "101")));
            awaitDepth(0);
            first.thaw();
            first.send("go on");
            first.awaitLine("gave up its producer");
            first.kill();
            commit(List.of(record("k", "102")));
            awaitDepth(0);
        }
        assertThat(FailsRowThreeOnce.FAILED).isTrue();
        assertThat(publishedValues(102))
                .isEqualTo(
                        IntStream.rangeClosed(1, 102).mapToObj(String::valueOf).toList());
    }

    @Test
    void repeatsRowsUnderTheSameIdsWhenItCannotDeleteThem() throws Exception {
        commit(List.of(record("k", "1"), record("k", "2")));
        database.execute("CREATE TABLE blocker (id BIGINT REFERENCES ackord_outbox)");
        database.execute("INSERT INTO blocker SELECT id FROM ackord_outbox");
        Relay relay =
                Relay.builder(ackord, database.pool()).lease(RelayProcess.LEASE).start();
        await().until(() ->
                relay.problem().filter(problem -> problem.contains("blocker")).isPresent());
        database.execute("DELETE FROM blocker");
        awaitDepth(0);
        List<ConsumerRecord<String, String>> records = published(4);
        assertThat(records).extracting(ConsumerRecord::value).startsWith("1", "2", "1", "2");
        assertThat(records.stream()
                        .map(record -> record.value() + header(record, "eventId"))
                        .distinct())
                .hasSize(2);
    }

    @Test
    void waitsForAMissingTopicWithoutHoldingUpOthers() throws Exception {
        String missing = KafkaCluster.uniqueName("missing");
        commit(List.of(new ProducerRecord<>(missing, "k", "waits"), record("k", "passes")));
        Relay relay = Relay.start(ackord, database.pool());
        awaitDepth(1);
        assertThat(relay.problem()).get().asString().contains(missing, "does not exist");
        assertThat(backlog().setAside(1)).isEmpty();
        topic = missing;
        kafka.createTopic(missing, 1);
        assertThat(publishedValues(1)).containsExactly("waits");
    }

    @Test
    void setsAsideOnlyTheRowsAtFault() throws Exception {
        topic = KafkaCluster.uniqueName("compacted");
        kafka.createTopic(new NewTopic(topic, 1, (short) 1).configs(Map.of("cleanup.policy", "compact")));
        commit(List.of(
                record("a", "1"),
                record(null, "no key"),
                record("a", "2"),
                new ProducerRecord<>(topic, 5, "b", "no partition"),
                record("c", "damaged"),
                record("a", "3")));
        database.execute("UPDATE ackord_outbox SET headers = '\\x7fffffff' WHERE id = 5");
        Relay.start(ackord, database.pool());
        awaitDepth(3);
        assertThat(publishedValues(3)).containsExactly("1", "2", "3");
        assertThat(backlog().setAside(10))
                .extracting(SetAside::reason)
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("without key"),
                        reason -> assertThat(reason).contains("no partition 5"),
                        reason -> assertThat(reason).contains("headers column"));

        database.execute("DELETE FROM ackord_outbox");
        commit(List.of(record("c", "4")));
        assertThat(publishedValues(4)).as("after rows were deleted by hand").endsWith("4");
    }

    @Test
    void givesUpOnADatabaseThatStaysSilent() throws Exception {
        Relay relay =
                Relay.builder(ackord, database.pool()).lease(RelayProcess.LEASE).start();
        await().until(relay::isActive);
        try (Connection blocker = begin()) {
            // The relay's read gets no answer, as on a half-open connection, while its lease can still be renewed.
            TestDatabase.execute(blocker, "LOCK TABLE ackord_outbox");
            await().until(() -> relay.problem()
                    .filter(problem -> problem.contains("database"))
                    .isPresent());
            await().until(() -> !relay.isActive());
        }
        commit(List.of(record("k", "1")));
        assertThat(publishedValues(1)).containsExactly("1");
    }

    /** Notes the batch.size of each producer that sends. */
    public static final class NotesBatchSize implements ProducerInterceptor<byte[], byte[]> {
        static final Set<Object> USED = ConcurrentHashMap.newKeySet();
        private Object batchSize;

        @Override
        public void configure(Map<String, ?> settings) {
            batchSize = settings.get("batch.size");
        }

        @Override
        public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
            USED.add(batchSize);
            return record;
        }

        @Override
        public void onAcknowledgement(RecordMetadata metadata, Exception failure) {}

        @Override
        public void close() {}
    }

    @Test
    void keepsBatchesWithinTheLimitOfTheSmallestTopic() throws Exception {
        topic = KafkaCluster.uniqueName("small");
        kafka.createTopic(new NewTopic(topic, 1, (short) 1).configs(Map.of("max.message.bytes", "2000")));
        commit(HUNDRED.stream().map(value -> record("k", value)).toList());
        try (Ackord watched = Ackord.connect(Map.of(
                "bootstrap.servers",
                kafka.bootstrapServers(),
                "producer.interceptor.classes",
                NotesBatchSize.class.getName()))) {
            Relay.start(watched, database.pool());
            assertThat(publishedValues(100)).isEqualTo(HUNDRED);
        }
        assertThat(NotesBatchSize.USED).containsExactly(2000);
    }

    @Test
    void suspendsOnlyTheDeniedTopicWhenTheDenialFailsEverySend() throws Exception {
        String denied = kafka.newTopic("denied", 1);
        commit(List.of(record("k", "allowed"), new ProducerRecord<>(denied, "k", "denied")));
        // What the first transaction protocol does when it may not add a partition.
        MockProducer<byte[], byte[]> producer = new MockProducer<>() {
            @Override
            public synchronized Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record, Callback callback) {
                callback.onCompletion(null, new TopicAuthorizationException(Set.of(denied)));
                return null;
            }
        };
        producer.initTransactions();
        Destinations destinations = new Destinations(Clients.of(ackord).topics(), false, new Problems(problem -> {}));
        new Shift(producer, 1, new Rows(Database.open(database.pool(), "outbox")), destinations).step();
        assertThat(destinations.admits(new Row(1, 0, topic, null, null, null, null, null)))
                .isTrue();
        assertThat(destinations.admits(new Row(2, 0, denied, null, null, null, null, null)))
                .isFalse();
    }

    @Test
    void readsLargeRowsAFewAtATime() throws Exception {
        commit(List.of(record("k", "x".repeat(900_000))));
        database.execute(
                "INSERT INTO ackord_outbox (added_at, lane, size_bytes, topic, record_value, headers) SELECT added_at, lane,"
                        + " size_bytes, topic, record_value, headers FROM ackord_outbox, generate_series(1, 60)");
        Rows rows = new Rows(Database.open(database.pool(), "outbox"));
        assertThat(rows.next(Rows.MOST_PER_READ, Set.of()).stream().map(row -> row.value().length))
                .hasSize(23)
                .containsOnly(900_000);
    }

    @Test
    void keepsTheOrderOfAFloodWithARefusedRowInIt() throws Exception {
        Backlog backlog = backlog();
        database.execute(
                "INSERT INTO ackord_outbox (added_at, lane, size_bytes, topic, record_value, headers)"
                        + " SELECT 0, n, 9, ?, n::text::bytea, '' FROM generate_series(1, 32000) n",
                topic);
        database.execute("UPDATE ackord_outbox SET headers = '\\x7fffffff' WHERE id = 20001");
        Relay.start(ackord, database.pool());
        awaitDepth(1);
        assertThat(backlog.setAside(10)).extracting(SetAside::id).containsExactly(20001L);
        List<String> expected = IntStream.rangeClosed(1, 32000)
                .filter(n -> n != 20001)
                .mapToObj(String::valueOf)
                .toList();
        assertThat(publishedValues(expected.size()).equals(expected)).isTrue();
    }

    /** As a class that is missing at run time would. */
    public static final class FailsForGood implements Partitioner {
        @Override
        public int partition(
                String topic, Object key, byte[] keyBytes, Object value, byte[] valueBytes, Cluster cluster) {
            throw new NoClassDefFoundError("planted");
        }

        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void close() {}
    }

    @Test
    void saysSoAndHandsOverWhenAnErrorEndsIt() throws Exception {
        commit(List.of(record("k", "1")));
        try (Ackord broken = Ackord.connect(
                Map.of("bootstrap.servers", kafka.bootstrapServers(), "partitioner.class", FailsForGood.class))) {
            Relay relay = Relay.start(broken, database.pool());
            assertThat(await().until(relay::problem, Optional::isPresent))
                    .get()
                    .asString()
                    .contains("stopped", "planted");
            assertThat(relay.isActive()).isFalse();
        }
        Relay.start(ackord, database.pool());
        assertThat(publishedValues(1)).containsExactly("1");
    }

    @Test
    void outlastsARestartOfTheDatabase() throws Exception {
        Relay relay =
                Relay.builder(ackord, database.pool()).lease(RelayProcess.LEASE).start();
        await().until(relay::isActive);
        TestDatabase.server(kind).restart();
        database.pool().getHikariPoolMXBean().softEvictConnections();
        commit(List.of(record("k", "1")));
        relay.wake();
        assertThat(publishedValues(1)).containsExactly("1");
    }
}
