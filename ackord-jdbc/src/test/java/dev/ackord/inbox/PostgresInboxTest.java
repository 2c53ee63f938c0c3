package dev.ackord.inbox;

import static dev.ackord.jdbc.TestDatabase.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ackord.listen.RecordFailedException;
import dev.ackord.listen.SliceHandler;
import dev.ackord.testkit.database.DatabaseKind;
import java.sql.SQLException;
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
            assertThatThrownBy(() -> execute(connection, "SELECT 1 / ?", record.value()))
                    .isInstanceOf(SQLException.class);
        });
        var records = events(1, 0, 2);
        var failure = catchThrowableOfType(RecordFailedException.class, () -> deliver(handler, records));
        assertThat(failure.names(records.get(1))).isTrue();
        assertThat(failure).rootCause().hasMessageContaining("division by zero");
        assertThat(applied()).isEmpty();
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
