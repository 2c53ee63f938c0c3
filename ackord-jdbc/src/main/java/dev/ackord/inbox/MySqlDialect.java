package dev.ackord.inbox;

import dev.ackord.internal.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** MySQL and MariaDB, which differ only in the variable that ends an idle transaction. */
final class MySqlDialect implements Dialect {
    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int LOCK_TABLE_FULL = 1206;
    private static final int RECORD_CHANGED = 1020;

    private final String limit;
    private final String restore;

    MySqlDialect(Timeouts timeouts, String idleVariable) {
        limit = "SET @ackord_lock = @@innodb_lock_wait_timeout, @ackord_idle = @@" + idleVariable
                + ", innodb_lock_wait_timeout = " + wholeSeconds(timeouts.lock())
                + ", " + idleVariable + " = " + wholeSeconds(timeouts.idle());
        restore = "SET innodb_lock_wait_timeout = @ackord_lock, " + idleVariable + " = @ackord_idle";
    }

    private static long wholeSeconds(Duration duration) {
        return duration.plusMillis(999).toSeconds();
    }

    @Override
    public List<byte[]> claim(Connection connection, Ids ids, boolean mayRollBack) throws SQLException {
        // With no RETURNING, the mark tells this claim's rows from older ones at any isolation level.
        long mark = ids.mark();
        Object[] values = ids.toArray();
        // IGNORE would also let a long value be cut short, but a stored id always fits.
        int inserted = Sql.update(
                connection,
                "INSERT IGNORE INTO ackord_inbox (claimed_at, scope_id, claim, event_id) VALUES "
                        + Sql.repeat("(" + ids.claimedAt() + "," + ids.scope() + "," + mark + ",?)", values.length),
                values);
        if (inserted == values.length) {
            return ids.values();
        }
        if (inserted == 0) {
            return List.of();
        }
        return Sql.query(
                connection,
                "SELECT event_id FROM ackord_inbox WHERE scope_id = " + ids.scope() + " AND claim = " + mark
                        + " AND event_id IN (" + Sql.repeat("?", values.length) + ")",
                row -> row.getBytes(1),
                values);
    }

    @Override
    public void limitSession(Connection connection) throws SQLException {
        Sql.update(connection, limit);
    }

    @Override
    public void restoreSession(Connection connection) throws SQLException {
        Sql.update(connection, restore);
    }

    /** After these errors InnoDB may have rolled back, and the next statement would start a new transaction. */
    @Override
    public boolean survived(Connection connection, SQLException error) {
        return switch (error.getErrorCode()) {
            case LOCK_WAIT_TIMEOUT, LOCK_TABLE_FULL, RECORD_CHANGED -> false;
            default -> !Sql.isRollback(error);
        };
    }
}
