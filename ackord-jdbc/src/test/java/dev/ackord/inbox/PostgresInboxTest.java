package dev.ackord.inbox;

import static dev.ackord.jdbc.TestDatabase.column;
import static dev.ackord.jdbc.TestDatabase.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ackord.listen.RecordFailedException;
import dev.ackord.listen.SliceHandler;
import dev.ackord.testkit.database.DatabaseKind;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.errors.RetriableException;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

class PostgresInboxTest extends InboxContract {
    PostgresInboxTest() {
        super(DatabaseKind.POSTGRESQL);
    }

    @Test
    void outlivesAFrozenInstance() throws Exception {
        freesTheClaimsOfAFrozenInstance();
    }

    @Test
    void namesTheRecordWhoseHandlerSwallowedAnError() throws Exception {
        SliceHandler<String, Integer> handler = shared().onRecord((record, connection) -> {
            append(record, connection);
            if (record.value() == 0) {
                assertThatThrownBy(() -> execute(connection, "SELECT 1 / 0")).isInstanceOf(SQLException.class);
            }
        });
        var records = events(1, 0, 2);
        var failure = catchThrowableOfType(RecordFailedException.class, () -> deliver(handler, records));
        assertThat(failure.names(records.get(1))).isTrue();
        assertThat(failure).rootCause().hasMessageContaining("division by zero");
        assertThat(applied()).isEmpty();
    }

    @Test
    void runsAGroupAgainWithTheFullLockTimeoutWhenAShortWaitRunsOut() throws Exception {
        List<Object> timeouts = new CopyOnWriteArrayList<>();
        try (Connection holder = database.pool().getConnection()) {
            holder.setAutoCommit(false);
            execute(holder, "UPDATE account SET balance = 100");
            deliver(
                    shared().onRecord((record, connection) -> {
                        timeouts.addAll(column(connection, "SHOW lock_timeout"));
                        if (timeouts.size() == 2) {
                            holder.commit();
                        }
                        execute(connection, "UPDATE account SET balance = balance + 1 WHERE id = ?", record.value());
                    }),
                    events(1, 2));
        }
        assertThat(timeouts).containsExactly("100ms", "10s", "10s");
        assertThat(database.column("SELECT balance FROM account")).containsExactly(101, 101);
    }

    @Test
    void hasABatchGiveWayAtOnceOnlyIfItSharesTransactions() throws Exception {
        List<Object> timeouts = new CopyOnWriteArrayList<>();
        Inbox.BatchHandler<String, Integer> noting =
                (records, connection) -> timeouts.addAll(column(connection, "SHOW lock_timeout"));
        deliver(Inbox.on(database.pool(), ID).onBatch(noting), events(1, 2));
        deliver(shared().onBatch(noting), events(3, 4));
        assertThat(timeouts).containsExactly("10s", "100ms");
    }

    @Test
    void refusesALaterFormatThatItCouldNotReadAtFirst() throws Exception {
        database.runShippedDdl("inbox");
        database.execute("UPDATE ackord_format SET version = 2");
        database.execute("CREATE SEQUENCE looks");
        database.execute("ALTER TABLE ackord_format RENAME TO real_format");
        // The first look divides by zero.
        database.execute("CREATE VIEW ackord_format AS SELECT part, version"
                + " FROM real_format WHERE 1 / (nextval('looks') - 1) >= 0");
        assertThatThrownBy(this::shared).hasMessageContaining("ackord_inbox has format 2");
    }

    @Test
    void blamesNoRecordForARollbackThatIsNoConflict() throws Exception {
        SliceHandler<String, Integer> handler = appender();
        database.execute("CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql"
                + " AS 'BEGIN RAISE SQLSTATE ''40003''; END'");
        database.execute("CREATE TRIGGER fail BEFORE INSERT ON ackord_inbox EXECUTE FUNCTION fail()");
        assertThatThrownBy(() -> deliver(handler, events(1))).isInstanceOf(RetriableException.class);
    }

    @Test
    void failsACommitThatReallyRolledBack() throws Exception {
        SliceHandler<String, Integer> handler = shared().onRecord((record, connection) -> {
            append(record, connection);
            assertThatThrownBy(() ->
                            connection.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY missing FROM STDIN"))
                    .isInstanceOf(SQLException.class);
        });
        assertThatThrownBy(() -> deliver(handler, events(1))).isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> deliver(handler, events(1, 2)))
                .as("blames nobody")
                .isInstanceOf(SQLException.class);
        deliver(appender(), events(1));
        assertThat(applied()).containsExactly(1);
    }

    @Test
    void failsWhenADeferredConstraintFailsAtCommit() throws Exception {
        database.execute("ALTER TABLE applied ADD UNIQUE (n) DEFERRABLE INITIALLY DEFERRED");
        database.execute("INSERT INTO applied (n) VALUES (2)");
        assertThatThrownBy(() -> deliver(appender(), events(1, 2))).isInstanceOf(SQLException.class);
        assertThat(database.count("ackord_inbox")).isZero();
    }
}
