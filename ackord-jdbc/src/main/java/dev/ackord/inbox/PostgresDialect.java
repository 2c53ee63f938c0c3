package dev.ackord.inbox;

import dev.ackord.internal.jdbc.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

final class PostgresDialect implements Dialect {
    /** A failed guess costs a rollback and a line in the server's log, so repeats end guessing for a while. */
    private static final int CAREFUL_CLAIMS_AFTER_A_REPEAT = 200;

    private static final Duration SHORT_LOCK_TIMEOUT = Duration.ofMillis(100);

    private final Optional<Dialect> impatient;
    private final String insertOne;
    private final String insertAll;
    private final String insertAbsent;
    private final AtomicInteger carefulClaimsLeft = new AtomicInteger();

    PostgresDialect(Timeouts timeouts) {
        impatient = timeouts.lock().compareTo(SHORT_LOCK_TIMEOUT) > 0
                ? Optional.of(new PostgresDialect(new Timeouts(SHORT_LOCK_TIMEOUT, timeouts.idle())))
                : Optional.empty();
        String insert = "INSERT INTO ackord_inbox (claimed_at, scope_id, event_id) SELECT ?, ?, ";
        // Evaluated once, before the first row: the time-outs cost no round trip and end with the transaction.
        String limits =
                " WHERE (SELECT set_config('lock_timeout', '" + timeouts.lock().toMillis() + "', true)"
                        + " || set_config('idle_in_transaction_session_timeout', '"
                        + timeouts.idle().toMillis()
                        + "', true)) IS NOT NULL";
        insertOne = insert + "?" + limits + " ON CONFLICT DO NOTHING";
        // The subquery hides the array's length from the planner, which would otherwise plan short ones afresh.
        insertAll = insert + "unnest((SELECT ?::bytea[]))" + limits;
        insertAbsent = insertAll + " ON CONFLICT DO NOTHING RETURNING event_id";
    }

    @Override
    public List<byte[]> claim(Connection connection, Ids ids, boolean mayRollBack) throws SQLException {
        if (ids.values().size() == 1) {
            int inserted = Sql.update(
                    connection,
                    insertOne,
                    ids.claimedAt(),
                    ids.scope(),
                    ids.values().get(0));
            return inserted == 1 ? ids.values() : List.of();
        }
        if (mayRollBack && carefulClaimsLeft.get() == 0 && insertedAll(connection, ids)) {
            return ids.values();
        }
        List<byte[]> inserted = Sql.query(
                connection, insertAbsent, row -> row.getBytes(1), ids.claimedAt(), ids.scope(), ids.toArray());
        boolean sawRepeat = inserted.size() < ids.values().size();
        carefulClaimsLeft.updateAndGet(left -> sawRepeat ? CAREFUL_CLAIMS_AFTER_A_REPEAT : Math.max(0, left - 1));
        return inserted;
    }

    /** Guesses that no id is a repeat. ON CONFLICT would search the index twice and log twice for each row. */
    private boolean insertedAll(Connection connection, Ids ids) throws SQLException {
        try {
            Sql.update(connection, insertAll, ids.claimedAt(), ids.scope(), ids.toArray());
            return true;
        } catch (SQLException e) {
            if (!Sql.isConstraintViolation(e)) {
                throw e;
            }
            connection.rollback();
            return false;
        }
    }

    /** The table needs no mark: after an error this query fails, where other databases begin a new transaction. */
    @Override
    public boolean holds(Connection connection, Ids ids, byte[] id) throws SQLException {
        String sql = "SELECT claimed_at FROM ackord_inbox WHERE scope_id = ? AND event_id = ?";
        return Sql.query(connection, sql, row -> row.getLong(1), ids.scope(), id)
                .contains(ids.claimedAt());
    }

    /** PostgreSQL frees tangled transactions one by one, each after deadlock_timeout, which only a superuser may set. */
    @Override
    public Optional<Dialect> impatient() {
        return impatient;
    }

    /** Any error aborts the transaction, unless the handler went back to a savepoint. */
    @Override
    public boolean survived(Connection connection, SQLException error) {
        try {
            return !Sql.query(connection, "SELECT 1", row -> true).isEmpty();
        } catch (SQLException aborted) {
            return false;
        }
    }

    /** COMMIT rolls an aborted transaction back and reports success. The SELECT, sent with it, fails instead. */
    @Override
    public void commit(Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT; COMMIT")) {
            statement.execute();
        }
        // Tells the pool. The driver knows that no transaction is open, and sends nothing.
        connection.commit();
    }
}
