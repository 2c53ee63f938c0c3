package dev.ackord.inbox;

import dev.ackord.internal.jdbc.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.List;
import java.util.stream.IntStream;

/** H2 has a lock time-out of its own, and cannot end an idle transaction. */
final class H2Dialect implements Dialect {
    private static final String INSERT_IF_ABSENT =
            "INSERT INTO ackord_inbox (claimed_at, scope_id, event_id, claim)" + " SELECT ?1, ?2, ?3, ?4"
                    + " WHERE NOT EXISTS (SELECT 1 FROM ackord_inbox WHERE scope_id = ?2 AND event_id = ?3)";

    /**
     * A batch, and not a query on FINAL TABLE: H2 reruns a query that meets another transaction without undoing its
     * inserts, which then pass for repeats.
     */
    @Override
    public List<byte[]> claim(Connection connection, Ids ids, boolean mayRollBack) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement(INSERT_IF_ABSENT)) {
            for (byte[] id : ids.values()) {
                insert.setLong(1, ids.claimedAt());
                insert.setInt(2, ids.scope());
                insert.setBytes(3, id);
                insert.setLong(4, ids.mark());
                insert.addBatch();
            }
            int[] inserted = insert.executeBatch();
            return IntStream.range(0, inserted.length)
                    .filter(i -> inserted[i] == 1)
                    .mapToObj(ids.values()::get)
                    .toList();
        } catch (SQLException e) {
            if (Sql.isConstraintViolation(e)) {
                throw new SQLTransactionRollbackException("Another transaction claimed an event id first", "40001", e);
            }
            throw e;
        }
    }

    @Override
    public boolean survived(Connection connection, SQLException error) {
        return !Sql.isRollback(error);
    }
}
