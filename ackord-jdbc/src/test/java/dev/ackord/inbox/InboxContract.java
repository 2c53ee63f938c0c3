package dev.ackord.inbox;

import static dev.ackord.jdbc.TestDatabase.column;
import static dev.ackord.jdbc.TestDatabase.execute;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ackord.AckordException;
import dev.ackord.jdbc.DatabaseContract;
import dev.ackord.jdbc.TestDatabase;
import dev.ackord.listen.InvalidRecordException;
import dev.ackord.listen.RecordFailedException;
import dev.ackord.listen.SliceHandler;
import dev.ackord.testkit.database.DatabaseKind;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.RetriableException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the inbox does on every database. An event's value is a number, which the handler appends to a table. */
abstract class InboxContract extends DatabaseContract {
    static final EventId ID = EventId.header("eventId");
    private static final String UUID = "0190c8a4-7b3e-7abc-8def-0123456789ab";

    InboxContract(DatabaseKind kind) {
        super(kind);
    }

    @BeforeEach
    void createTables() throws SQLException {
        database.execute("CREATE TABLE applied (seq " + TestDatabase.serial(kind) + ", n INTEGER)");
        database.execute("CREATE TABLE account (id INTEGER PRIMARY KEY, balance INTEGER)");
        database.execute("INSERT INTO account VALUES (1, 0), (2, 0)");
    }

    static ConsumerRecord<String, Integer> event(String topic, String id, int n) {
        ConsumerRecord<String, Integer> record = new ConsumerRecord<>(topic, 0, n, "key", n);
        record.headers().add("eventId", id.getBytes(UTF_8));
        return record;
    }

    static List<ConsumerRecord<String, Integer>> events(int... numbers) {
        return IntStream.of(numbers)
                .mapToObj(n -> event("orders", "id-" + n, n))
                .toList();
    }

    static void append(ConsumerRecord<String, Integer> record, Connection connection) throws SQLException {
        execute(connection, "INSERT INTO applied (n) VALUES (?)", record.value());
    }

    static void deliver(SliceHandler<String, Integer> handler, List<ConsumerRecord<String, Integer>> records)
            throws Exception {
        handler.handle(records, new FakeDelivery("stock"));
    }

    Inbox shared() {
        return Inbox.on(database.pool(), ID).sharingTransactions();
    }

    SliceHandler<String, Integer> appender() {
        return shared().onRecord(InboxContract::append);
    }

    List<Object> applied() throws SQLException {
        return database.column("SELECT n FROM applied ORDER BY seq");
    }

    @Test
    void appliesEachEventOnceAndInOrder() throws Exception {
        Inbox inbox = shared();
        SliceHandler<String, Integer> handler = inbox.onRecord(InboxContract::append);
        deliver(handler, events(3, 1, 3, 2));
        deliver(handler, events(5, 2, 4, 1));
        deliver(handler, events(4, 5));
        deliver(handler, events(6));
        deliver(handler, events(6));
        assertThat(applied()).containsExactly(3, 1, 2, 5, 4, 6);
        assertThat(inbox.duplicatesSkipped()).isEqualTo(6);
    }

    @Test
    void showsABatchHandlerOnlyNewEvents() throws Exception {
        List<List<Integer>> batches = new ArrayList<>();
        SliceHandler<String, Integer> handler = Inbox.on(database.pool(), ID)
                .onBatch((records, connection) ->
                        batches.add(records.stream().map(ConsumerRecord::value).toList()));
        deliver(handler, events(2, 1));
        deliver(handler, events(1, 2));
        deliver(handler, events(4, 2, 3, 4));
        assertThat(batches).containsExactly(List.of(2, 1), List.of(4, 3));
    }

    @Test
    void comparesIdsExactly() throws Exception {
        String wide = "x".repeat(254);
        List<String> ids = List.of(
                "a",
                "A",
                "a ",
                "a\0",
                "á",
                "주문",
                "주믄",
                "😀",
                "😁",
                "'; --",
                "\\",
                "1",
                "01",
                UUID,
                UUID.toUpperCase(Locale.ROOT),
                UUID.replace("-", ""),
                wide,
                wide + "a",
                wide + "b",
                wide.repeat(400),
                wide.repeat(400) + "b");
        List<ConsumerRecord<String, Integer>> records = IntStream.range(0, ids.size())
                .mapToObj(n -> event("orders", ids.get(n), n))
                .toList();
        SliceHandler<String, Integer> handler = appender();
        for (int end = 1; end <= records.size(); end++) {
            deliver(handler, records.subList(0, end));
        }
        assertThat(applied())
                .isEqualTo(records.stream().map(ConsumerRecord::value).toList());
    }

    @Test
    void keepsGroupsAndTopicsApart() throws Exception {
        List<String> groups = List.of("g", "G", "g ", "g+", "재고", "재구");
        for (int instance = 0; instance < 2; instance++) {
            SliceHandler<String, Integer> handler = appender();
            for (String group : groups) {
                handler.handle(List.of(event("t", "x", 1)), new FakeDelivery(group));
                handler.handle(
                        List.of(event("T", "x", 2), event("t", "x", 1), event("T", "y", 3), event("t", "y", 4)),
                        new FakeDelivery(group));
            }
        }
        assertThat(applied())
                .isEqualTo(groups.stream()
                        .flatMap(group -> List.of(1, 2, 3, 4).stream())
                        .toList());
    }

    @Test
    void keepsTheClaimsOfOneTopicWhenAnotherInTheSameCallHasARepeat() throws Exception {
        deliver(appender(), List.of(event("a", "0", 0)));
        deliver(appender(), List.of(event("b", "1", 1)));
        var records = List.of(event("a", "2", 2), event("a", "3", 3), event("b", "1", 1), event("b", "4", 4));
        deliver(appender(), records);
        deliver(appender(), records);
        assertThat(applied()).containsExactly(0, 1, 2, 3, 4);
    }

    @Test
    void rollsBackAGroupAndNamesTheRecordThatFailed() throws Exception {
        Inbox.RecordHandler<String, Integer> failOnTwo = (record, connection) -> {
            append(record, connection);
            if (record.value() == 2) {
                throw new IllegalStateException("poison");
            }
        };
        Inbox.BatchHandler<String, Integer> nameTwo = (records, connection) -> {
            append(records.get(0), connection);
            throw new RecordFailedException(records.get(1), new IllegalStateException("poison"));
        };
        var records = events(1, 2, 3);
        for (var handler : List.of(shared().onRecord(failOnTwo), shared().onBatch(nameTwo))) {
            var failure = catchThrowableOfType(RecordFailedException.class, () -> deliver(handler, records));
            assertThat(failure.names(records.get(1))).isTrue();
            assertThat(failure.isRolledBack()).isTrue();
            assertThat(failure).hasRootCauseMessage("poison");
        }
        assertThat(applied()).isEmpty();
        deliver(appender(), records);
        assertThat(applied()).containsExactly(1, 2, 3);
    }

    @Test
    void namesARecordWithoutAnIdAsInvalid() {
        var records = List.of(event("orders", "a", 1), event("orders", "", 2));
        var failure = catchThrowableOfType(RecordFailedException.class, () -> deliver(appender(), records));
        assertThat(failure.names(records.get(1))).isTrue();
        assertThat(failure).cause().isInstanceOf(InvalidRecordException.class).hasMessageContaining("'eventId'");
    }

    @Test
    void letsNoHandlerEndTheTransaction() throws Exception {
        AtomicReference<Connection> kept = new AtomicReference<>();
        SliceHandler<String, Integer> handler = shared().onRecord((record, connection) -> {
            kept.set(connection);
            connection.close();
            append(record, connection);
            assertThatThrownBy(connection::commit).hasMessageContaining("commit()");
            assertThatThrownBy(connection::rollback).hasMessageContaining("rollback()");
            assertThatThrownBy(() -> connection.setAutoCommit(true)).isInstanceOf(SQLException.class);
            assertThatThrownBy(connection.createStatement().getConnection()::commit)
                    .isInstanceOf(SQLException.class);
            assertThatThrownBy(connection.unwrap(Connection.class)::commit).isInstanceOf(SQLException.class);
            throw new IllegalStateException("undo");
        });
        assertThatThrownBy(() -> deliver(handler, events(1))).hasRootCauseMessage("undo");
        assertThatThrownBy(() -> kept.get().createStatement()).hasMessageContaining("has ended");
        assertThat(applied()).isEmpty();
    }

    @Test
    void goesOnAfterAnErrorThatTheHandlerRolledBackToASavepoint() throws Exception {
        deliver(
                shared().onRecord((record, connection) -> {
                    Savepoint before = connection.setSavepoint();
                    assertThatThrownBy(() -> execute(connection, "INSERT INTO account VALUES (1, 0)"))
                            .isInstanceOf(SQLException.class);
                    connection.rollback(before);
                    append(record, connection);
                }),
                events(1, 2));
        assertThat(applied()).containsExactly(1, 2);
    }

    @Test
    void appliesOnceWhenInstancesRaceForTablesAndIds() throws Exception {
        AtomicInteger seeds = new AtomicInteger();
        race(4, () -> {
            SliceHandler<String, Integer> handler = appender();
            List<ConsumerRecord<String, Integer>> records =
                    new ArrayList<>(events(IntStream.range(0, 200).toArray()));
            Collections.shuffle(records, new Random(seeds.incrementAndGet()));
            for (int from = 0; from < records.size(); from += 20) {
                deliverThroughConflicts(handler, records.subList(from, from + 20));
            }
            return null;
        });
        assertThat(applied()).hasSize(200).doesNotHaveDuplicates();
    }

    /** Retries what a listener retries free of charge, and nothing else. */
    private static void deliverThroughConflicts(
            SliceHandler<String, Integer> handler, List<ConsumerRecord<String, Integer>> records) {
        await().until(() -> {
            Throwable failure = catchThrowable(() -> deliver(handler, records));
            if (failure != null && !(failure instanceof RetriableException)) {
                assertThat(failure)
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                sql -> assertThat(sql.getSQLState()).matches("40...|55P03|HYT00"));
            }
            return failure == null;
        });
    }

    @Test
    void neverCommitsAfterADeadlockThatTheHandlerSwallowed() throws Exception {
        CyclicBarrier bothHoldARow = new CyclicBarrier(2);
        AtomicInteger meetings = new AtomicInteger();
        AtomicInteger swallowed = new AtomicInteger();
        SliceHandler<String, Integer> handler = Inbox.on(database.pool(), ID).onBatch((records, connection) -> {
            int first = records.get(0).value();
            execute(connection, "UPDATE account SET balance = balance + 1 WHERE id = ?", first);
            if (meetings.incrementAndGet() <= 2) {
                bothHoldARow.await();
            }
            try {
                execute(connection, "UPDATE account SET balance = balance + 1 WHERE id = ?", 3 - first);
            } catch (SQLException deadlock) {
                swallowed.incrementAndGet();
            }
        });
        AtomicInteger next = new AtomicInteger();
        race(2, () -> {
            int n = next.incrementAndGet();
            deliverThroughConflicts(handler, events(n, n + 10));
            return null;
        });
        assertThat(swallowed).hasPositiveValue();
        assertThat(database.column("SELECT balance FROM account")).containsExactly(2, 2);
    }

    @Test
    void makesTransactionsTakeTurnsAfterADeadlock() throws Exception {
        Inbox inbox = shared().lockTimeout(Duration.ofMillis(200));
        SliceHandler<String, Integer> victim = inbox.onRecord((record, connection) -> {
            throw new SQLException("deadlock", "40001");
        });
        assertThatThrownBy(() -> deliver(victim, events(1, 2))).hasMessage("deadlock");
        SliceHandler<String, Integer> other = inbox.onRecord(InboxContract::append);
        deliver(
                inbox.onRecord((record, connection) ->
                        assertThatThrownBy(() -> deliver(other, events(4))).hasMessageMatching("(?si).*lock.*")),
                events(3));
        deliver(other, events(4));
        assertThat(applied()).containsExactly(4);
    }

    /** Lets one instance freeze inside its transaction, and checks that its successor gets the event in the end. */
    void freesTheClaimsOfAFrozenInstance() throws Exception {
        CountDownLatch frozen = new CountDownLatch(1);
        CountDownLatch thawed = new CountDownLatch(1);
        SliceHandler<String, Integer> freezer = shared().idleTimeout(Duration.ofSeconds(2))
                .onRecord((record, connection) -> {
                    append(record, connection);
                    frozen.countDown();
                    thawed.await();
                });
        Future<Throwable> outcome = threads.submit(() -> catchThrowable(() -> deliver(freezer, events(1))));
        await().until(() -> frozen.getCount() == 0 || outcome.isDone());
        deliverThroughConflicts(appender(), events(1));
        thawed.countDown();
        assertThat(outcome.get()).isNotNull();
        assertThat(applied()).containsExactly(1);
    }

    @Test
    void returnsConnectionsAsItFoundThem() throws Exception {
        String settings = switch (kind) {
            case POSTGRESQL ->
                "SELECT current_setting('lock_timeout') || current_setting('idle_in_transaction_session_timeout')";
            case MYSQL -> "SELECT CONCAT(@@innodb_lock_wait_timeout, ' ', @@wait_timeout)";
            case MARIADB -> "SELECT CONCAT(@@innodb_lock_wait_timeout, ' ', @@idle_transaction_timeout)";
            case H2 -> "SELECT LOCK_TIMEOUT()";
        };
        DataSource single = database.newPool(pool -> {
            pool.setMaximumPoolSize(1);
            pool.setAutoCommit(false);
        });
        Inbox inbox = Inbox.on(single, ID);
        FakeDelivery delivery = new FakeDelivery("stock");
        inbox.onRecord(InboxContract::append).handle(events(1), delivery);
        assertThatThrownBy(() -> deliver(inbox.onRecord((record, connection) -> connection.commit()), events(2)))
                .isInstanceOf(SQLException.class);
        try (Connection connection = single.getConnection()) {
            assertThat(column(connection, settings)).isEqualTo(database.column(settings));
        }
        assertThat(applied()).containsExactly(1);
        assertThat(delivery.databaseNanos).isPositive();
    }

    @Test
    void purgesOnlyTheExpiredIdsOfItsOwnGroup() throws Exception {
        SliceHandler<String, Integer> keeper = shared().onBatch((records, connection) -> {});
        keeper.handle(events(1), new FakeDelivery("other"));
        deliver(keeper, events(IntStream.range(0, 2500).toArray()));
        database.execute(
                "UPDATE ackord_inbox SET claimed_at = claimed_at - ?",
                Duration.ofDays(8).toMillis());
        deliver(keeper, events(9999));

        SliceHandler<String, Integer> purger =
                shared().retaining(Duration.ofDays(7)).onRecord(InboxContract::append);
        deliver(purger, events(9999));
        assertThat(database.count("ackord_inbox")).as("after one small step").isEqualTo(1502);
        deliver(purger, events(9999));
        deliver(purger, events(9999));
        assertThat(database.count("ackord_inbox")).isEqualTo(2);
        deliver(purger, events(9999, 7));
        assertThat(applied()).containsExactly(7);
    }

    @Test
    void worksWithoutDdlRightsOnceTheShippedDdlHasRun() throws Exception {
        assertThatThrownBy(() -> Inbox.on(database.poolWithoutDdlRights("applied"), ID))
                .isInstanceOf(AckordException.class)
                .hasMessageContaining("dev/ackord/jdbc/" + database.dialect() + "/inbox.sql");
        database.runShippedDdl("inbox");
        DataSource plain = database.poolWithoutDdlRights("ackord_format", "ackord_inbox", "ackord_inbox_scope");
        AtomicInteger calls = new AtomicInteger();
        deliver(
                Inbox.on(plain, ID).sharingTransactions().onRecord((record, connection) -> calls.incrementAndGet()),
                events(1, 2, 1));
        assertThat(calls).hasValue(2);
    }

    @Test
    void blamesNoRecordWhenItsOwnTableIsOutOfOrder() throws Exception {
        SliceHandler<String, Integer> handler = appender();
        database.execute("DROP TABLE ackord_inbox");
        assertThatThrownBy(() -> deliver(handler, events(1))).isInstanceOf(RetriableException.class);
    }

    @Test
    void refusesTablesOfALaterFormat() throws Exception {
        database.runShippedDdl("inbox");
        database.execute("UPDATE ackord_format SET version = 2");
        assertThatThrownBy(this::shared)
                .isInstanceOf(AckordException.class)
                .hasMessageContaining("ackord_inbox has format 2");
    }

    /** Two workers may claim a resent event in the same millisecond, and the first then lose a deadlock. */
    void tellsALostClaimFromARivalsOfTheSameMillisecond() throws Exception {
        Claim<String, Integer> lost = shared().claim("stock", events(1));
        try (Connection connection = database.pool().getConnection()) {
            connection.setAutoCommit(false);
            lost.take(connection);
            Object claimedAt =
                    column(connection, "SELECT claimed_at FROM ackord_inbox").get(0);
            connection.rollback();
            deliver(appender(), events(1));
            database.execute("UPDATE ackord_inbox SET claimed_at = ?", claimedAt);
            assertThatThrownBy(() -> lost.verify(connection)).hasMessageContaining("rolled back");
        }
    }

    @Test
    void recognisesTheIdsOfTheGoldenTables() throws Exception {
        database.runScript("/golden/format-1/" + database.dialect() + "/inbox.sql");
        appender()
                .handle(
                        List.of(
                                event("orders", UUID, 1),
                                event("orders", "주문-1", 2),
                                event("orders", "x".repeat(255), 3),
                                event("orders", "new", 4)),
                        new FakeDelivery("재고 a"));
        assertThat(applied()).containsExactly(4);
    }

    @Test
    void claimsInATransactionThatTheCallerManages() throws Exception {
        Inbox inbox = shared();
        deliver(appender(), events(1));
        try (Connection connection = database.pool().getConnection()) {
            connection.setAutoCommit(false);
            Claim<String, Integer> lost = inbox.claim("stock", events(2));
            assertThat(lost.take(connection)).hasSize(1);
            connection.rollback();
            assertThatThrownBy(() -> lost.verify(connection)).hasMessageContaining("rolled back");
            connection.rollback();
            lost.release(connection);

            Claim<String, Integer> claim = inbox.claim("stock", events(1, 2));
            execute(connection, "INSERT INTO applied (n) VALUES (100)");
            assertThat(claim.take(connection)).extracting(ConsumerRecord::value).containsExactly(2);
            claim.verify(connection);
            connection.commit();
            claim.release(connection);
            claim.committed();
        }
        deliver(appender(), events(2));
        assertThat(applied()).containsExactly(1, 100);
        assertThat(inbox.duplicatesSkipped()).isEqualTo(1);
    }
}
