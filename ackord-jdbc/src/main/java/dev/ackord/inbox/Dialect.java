package dev.ackord.inbox;

import dev.ackord.internal.jdbc.Product;
import dev.ackord.internal.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What the inbox does differently on each database. */
interface Dialect {
    /**
     * Distinct stored ids of one group and topic, in ascending order, so that two claims cannot deadlock.
     *
     * @param mark a random number that tells this claim's rows from any other's
     */
    record Ids(int scope, List<byte[]> values, long claimedAt, long mark) {
        byte[][] toArray() {
            return values.toArray(new byte[0][]);
        }
    }

    /** How long a transaction may wait for a lock, and how long the database waits for its next statement. */
    record Timeouts(Duration lock, Duration idle) {}

    static Dialect of(Product product, Timeouts timeouts) {
        return switch (product) {
            case POSTGRESQL -> new PostgresDialect(timeouts);
            case MYSQL -> new MySqlDialect(timeouts, "wait_timeout");
            case MARIADB -> new MySqlDialect(timeouts, "idle_transaction_timeout");
            case H2 -> new H2Dialect();
        };
    }

    /**
     * Inserts the ids that the table lacks and returns them, after waiting for other transactions that hold one.
     *
     * @param mayRollBack whether the transaction is the inbox's own, and nothing has happened in it yet
     */
    List<byte[]> claim(Connection connection, Ids ids, boolean mayRollBack) throws SQLException;

    /** Whether the transaction still holds {@code id}, which it inserted as one of {@code ids}. */
    default boolean holds(Connection connection, Ids ids, byte[] id) throws SQLException {
        String sql = "SELECT claim FROM ackord_inbox WHERE scope_id = ? AND event_id = ?";
        return Sql.query(connection, sql, row -> row.getLong(1), ids.scope(), id)
                .contains(ids.mark());
    }

    /** This dialect, but giving up on a lock long before the database would find a deadlock, where that is slow. */
    default Optional<Dialect> impatient() {
        return Optional.empty();
    }

    /** Sets the time-outs, where {@link #claim} cannot do so for its transaction alone. */
    default void limitSession(Connection connection) throws SQLException {}

    /** Undoes {@link #limitSession}, since the connection returns to the application's pool. */
    default void restoreSession(Connection connection) throws SQLException {}

    /** Whether the transaction, with its claims, is still whole after a statement failed with {@code error}. */
    boolean survived(Connection connection, SQLException error);

    /** Commits, or throws. It never rolls back in silence. */
    default void commit(Connection connection) throws SQLException {
        connection.commit();
    }
}
