package dev.ackord.inbox;

import dev.ackord.internal.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.List;

/** H2 has a lock time-out of its own, and cannot end an idle transaction. */
final class H2Dialect implements Dialect {
    private static final String INSERT_ABSENT = """
            SELECT event_id FROM FINAL TABLE (
                MERGE INTO ackord_inbox old USING UNNEST(CAST(? AS VARBINARY ARRAY)) offered (id)
                ON old.scope_id = ? AND old.event_id = offered.id
                WHEN NOT MATCHED THEN INSERT (claimed_at, scope_id, event_id) VALUES (?, ?, offered.id))""";

    @Override
    public List<byte[]> claim(Connection connection, Ids ids, boolean mayRollBack) throws SQLException {
        try {
            return Sql.query(
                    connection,
                    INSERT_ABSENT,
                    row -> row.getBytes(1),
                    ids.toArray(),
                    ids.scope(),
                    ids.claimedAt(),
                    ids.scope());
        } catch (SQLException e) {
            if (Sql.isConstraintViolation(e)) {
                throw new SQLTransactionRollbackException("Another transaction claimed an event id first", "40001", e);
            }
            throw e;
        }
    }

    @Override
    public boolean survived(Connection connection, SQLException error) {
        return !Sql.isConflict(error);
    }
}
