package dev.ackord.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ackord.AckordException;
import dev.ackord.Telemetry;
import dev.ackord.internal.jdbc.Database;
import dev.ackord.outbox.Backlog.SetAside;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.database.DatabaseKind;
import java.sql.Connection;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** What the outbox and its relay do on every database. */
abstract class OutboxContract extends OutboxFixture {
    OutboxContract(DatabaseKind kind) {
        super(kind, KafkaCluster.shared());
    }

    @Test
    void publishesARecordAsItWasAddedWithItsIdAndTrace() throws Exception {
        topic = kafka.newTopic("outbox", 3);
        Outbox<String, String> outbox = outbox().tracing(new Telemetry() {
            @Override
            public void inject(String topic, Headers headers) {
                headers.add("traceparent", "00-trace".getBytes(UTF_8));
            }
        });
        long timestamp = System.currentTimeMillis() - 1234;
        ProducerRecord<String, String> full = new ProducerRecord<>(topic, 2, timestamp, "열쇠", "값\0😀");
        full.headers()
                .add("이름", new byte[] {0, -1})
                .add("eventId", new byte[] {'x'})
                .add("이름", null);
        String id;
        try (Connection connection = begin()) {
            outbox.add(connection, new ProducerRecord<>(topic, 0, null, null), "chosen");
            outbox.add(connection, new ProducerRecord<>(topic, 1, "", ""));
            id = outbox.add(connection, full);
            connection.commit();
        }
        Relay.start(ackord, database.pool());

        List<ConsumerRecord<String, String>> records = published(3);
        assertThat(records).extracting(ConsumerRecord::key).containsExactly(null, "", "열쇠");
        assertThat(records).extracting(ConsumerRecord::value).containsExactly(null, "", "값\0😀");
        assertThat(header(records.get(0), "eventId")).isEqualTo("chosen");
        assertThat(records.get(2).timestamp()).isEqualTo(timestamp);
        assertThat(records.get(2).headers())
                .extracting(Header::key)
                .containsExactly("이름", "이름", "eventId", "traceparent");
        assertThat(records.get(2).headers())
                .extracting(Header::value)
                .containsExactly(new byte[] {0, -1}, null, id.getBytes(UTF_8), "00-trace".getBytes(UTF_8));
        assertThat(full.headers()).as("the caller's record").hasSize(3);
    }

    @Test
    void publishesALateCommitWithALowerIdAndNothingUncommitted() throws Exception {
        Outbox<String, String> outbox = outbox();
        try (Connection late = begin();
                Connection undone = begin()) {
            commit(List.of(record("k", "before")));
            outbox.add(late, record("k", "late"));
            outbox.add(undone, record("k", "undone"));
            commit(List.of(record("k", "after")));
            Relay.start(ackord, database.newPool(pool -> pool.setTransactionIsolation("TRANSACTION_READ_UNCOMMITTED")));
            awaitDepth(0);
            undone.rollback();
            late.commit();
        }
        awaitDepth(0);
        assertThat(publishedValues(3)).containsExactly("before", "after", "late");
    }

    @Test
    void keepsARowThatCommitsBetweenAReadAndItsDelete() throws Exception {
        Rows rows = new Rows(Database.open(database.pool(), "outbox"));
        try (Connection late = begin()) {
            commit(List.of(record("k", "before")));
            outbox().add(late, record("k", "late"));
            commit(List.of(record("k", "after")));
            List<Row> read = rows.next(10, Set.of());
            late.commit();
            rows.delete(read);
        }
        assertThat(rows.next(10, Set.of())).extracting(Row::value).containsExactly("late".getBytes(UTF_8));
    }

    @Test
    void dropsWhatItReadAheadOfARowThatCommittedLate() throws Exception {
        Rows rows = new Rows(Database.open(database.pool(), "outbox"));
        List<Row> batch;
        try (Connection late = begin()) {
            outbox().add(late, record("k", "late"));
            commit(List.of(record("other", "first")));
            batch = rows.next(10, Set.of());
            late.commit();
        }
        commit(List.of(record("k", "later")));
        ReadAhead overtaking = new ReadAhead(rows, batch);
        rows.delete(batch);
        assertThat(overtaking.take()).isEmpty();

        batch = rows.next(1, Set.of());
        ReadAhead following = new ReadAhead(rows, batch);
        rows.delete(batch);
        assertThat(following.take()).extracting(Row::value).containsExactly("later".getBytes(UTF_8));
    }

    @Test
    void refusesTablesOfALaterFormat() throws Exception {
        database.runShippedDdl("outbox");
        database.execute("UPDATE ackord_format SET version = 2");
        for (ThrowingCallable use :
                List.<ThrowingCallable>of(this::outbox, this::backlog, () -> Relay.start(ackord, database.pool()))) {
            assertThatThrownBy(use)
                    .isInstanceOf(AckordException.class)
                    .hasMessageContaining("ackord_outbox has format 2");
        }
    }

    @Test
    void keepsTheOrderOfSmallAndLargeRows() throws Exception {
        List<String> values = IntStream.range(0, 1100)
                .mapToObj(n -> n + " ".repeat(n % 100 == 7 ? 30_000 : 0))
                .toList();
        commit(values.stream().map(value -> record("k", value)).toList());
        Relay.start(ackord, database.pool());
        awaitDepth(0);
        assertThat(publishedValues(values.size()).equals(values)).isTrue();
    }

    @Test
    void setsARefusedRowAsideAndHoldsOnlyItsKey() throws Exception {
        topic = KafkaCluster.uniqueName("small");
        kafka.createTopic(new NewTopic(topic, 1, (short) 1).configs(Map.of("max.message.bytes", "2000")));
        commit(List.of(
                record("a", "a1"),
                record("a", "x".repeat(3000)),
                record("b", "x".repeat(1_100_000)),
                record("a", "a3"),
                record("b", "b2"),
                record("c", "c1")));
        Relay.start(ackord, database.pool());
        Backlog backlog = backlog();
        awaitDepth(4);
        List<SetAside> rows = backlog.setAside(10);
        assertThat(rows).extracting(row -> new String(row.key(), UTF_8)).containsExactly("a", "b");
        assertThat(rows).allMatch(row -> row.reason().contains("RecordTooLarge") && row.eventId() != null);
        assertThat(publishedValues(2)).containsExactly("a1", "c1");

        assertThat(backlog.discard(rows.get(1).id() + 1))
                .as("a row that is only held")
                .isFalse();
        assertThat(backlog.discard(rows.get(1).id())).isTrue();
        awaitDepth(2);
        database.execute(
                "UPDATE ackord_outbox SET record_value = ? WHERE id = ?",
                "a2".getBytes(UTF_8),
                rows.get(0).id());
        assertThat(backlog.retry(rows.get(0).id())).isTrue();
        awaitDepth(0);
        assertThat(publishedValues(5)).containsExactly("a1", "c1", "b2", "a2", "a3");
        assertThat(backlog.retry(rows.get(0).id())).isFalse();
    }

    @Test
    void reportsDepthAndOldestAge() throws Exception {
        assertThat(backlog().oldestAge()).isZero();
        commit(List.of(record("k", "old")));
        database.execute("UPDATE ackord_outbox SET added_at = added_at - 3600000");
        commit(List.of(record("k", "new")));
        assertThat(backlog().depth()).isEqualTo(2);
        assertThat(backlog().oldestAge()).isBetween(Duration.ofMinutes(59), Duration.ofMinutes(70));
    }

    @Test
    void letsOneOfManyRacingRelaysWorkAndHandsOverOnClose() throws Exception {
        List<Relay> relays = new CopyOnWriteArrayList<>();
        race(3, () -> relays.add(Relay.start(ackord, database.pool())));
        commit(List.of(record("k", "1")));
        awaitDepth(0);
        assertThat(relays).filteredOn(Relay::isActive).hasSize(1);
        relays.stream().filter(Relay::isActive).findAny().orElseThrow().close();
        commit(List.of(record("k", "2")));
        awaitDepth(0);
        assertThat(publishedValues(2)).containsExactly("1", "2");
    }

    @Test
    void worksWithoutDdlRightsButNotWithoutATransaction() throws Exception {
        database.runShippedDdl("outbox");
        DataSource plain = database.poolWithoutDdlRights(
                "ackord_format", "ackord_outbox", "ackord_outbox_refused", "ackord_outbox_lease");
        Outbox<String, String> outbox = outboxOn(plain);
        try (Connection connection = plain.getConnection()) {
            assertThatThrownBy(() -> outbox.add(connection, record("k", "v"))).hasMessageContaining("auto-commit");
            connection.setAutoCommit(false);
            assertThatThrownBy(() -> outbox.add(connection, new ProducerRecord<>("a b", "v")))
                    .hasMessageContaining("cannot be a topic");
            outbox.add(connection, record("k", "v"));
            connection.commit();
        }
        Relay.start(ackord, plain);
        awaitDepth(0);
        assertThat(publishedValues(1)).containsExactly("v");
    }

    @Test
    void drainsTheGoldenTablesAndWritesRowsLikeTheirs() throws Exception {
        topic = KafkaCluster.uniqueName("golden");
        kafka.createTopic(new NewTopic(topic, 2, (short) 1).configs(Map.of("retention.ms", "-1")));
        database.runScript("/golden/format-1/" + database.dialect() + "/outbox.sql");
        ProducerRecord<String, String> same = new ProducerRecord<>("golden", "k", "v");
        same.headers().add("none", null);
        try (Connection connection = begin()) {
            outbox().add(connection, same, "id-1");
            connection.commit();
        }
        for (String name : List.of("lane", "size_bytes", "record_key", "record_value", "headers")) {
            List<Object> values = database.column("SELECT " + name + " FROM ackord_outbox WHERE topic = 'golden'");
            assertThat(values.stream()
                            .map(value -> value instanceof byte[] bytes
                                    ? HexFormat.of().formatHex(bytes)
                                    : value)
                            .distinct())
                    .as(name)
                    .hasSize(1);
        }
        database.execute("UPDATE ackord_outbox SET topic = ?", topic);
        Relay.start(ackord, database.pool());
        SetAside refused = backlog().setAside(1).get(0);
        assertThat(refused.eventId()).isEqualTo("id-1");
        assertThat(backlog().retry(refused.id())).isTrue();
        List<ConsumerRecord<String, String>> records = published(3);
        assertThat(records)
                .filteredOn(record -> record.key() != null)
                .hasSize(2)
                .allMatch(record ->
                        record.value().equals("v") && header(record, "eventId").equals("id-1"));
        assertThat(records)
                .filteredOn(record -> record.key() == null)
                .singleElement()
                .satisfies(record -> {
                    assertThat(record.value()).isNull();
                    assertThat(record.partition()).isEqualTo(1);
                    assertThat(record.timestamp()).isEqualTo(1700000000002L);
                    assertThat(header(record, "eventId")).isEqualTo("id-2");
                });
    }
}
