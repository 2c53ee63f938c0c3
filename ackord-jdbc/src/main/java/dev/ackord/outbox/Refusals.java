package dev.ackord.outbox;

import dev.ackord.internal.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The table that marks rows as set aside. A marked row holds back the later rows of its lane. */
final class Refusals {
    private static final int LONGEST_REASON = 1000;

    private Refusals() {}

    /** Returns false if the row is gone, or marked already. */
    static boolean add(Connection connection, long id, Throwable cause) throws SQLException {
        // Plain ASCII, so that no character set can make this write fail.
        String reason = cause.toString().replaceAll("[^ -~]", "?");
        return Sql.update(
                        connection,
                        "INSERT INTO ackord_outbox_refused (lane, id, reason) SELECT lane, id, ? FROM ackord_outbox o"
                                + " WHERE id = ? AND NOT EXISTS"
                                + " (SELECT 1 FROM ackord_outbox_refused r WHERE r.lane = o.lane AND r.id = o.id)",
                        reason.substring(0, Math.min(reason.length(), LONGEST_REASON)),
                        id)
                > 0;
    }

    static boolean remove(Connection connection, long id) throws SQLException {
        return Sql.update(connection, "DELETE FROM ackord_outbox_refused WHERE id = ?", id) > 0;
    }

    /** Whether any row is set aside. Marks whose row is gone are removed, or they would hold their lane for ever. */
    static boolean exist(Connection connection) throws SQLException {
        List<Long> orphans = Sql.query(
                connection,
                "SELECT id FROM ackord_outbox_refused r"
                        + " WHERE (SELECT o.id FROM ackord_outbox o WHERE o.id = r.id) IS NULL",
                row -> row.getLong(1));
        for (long id : orphans) {
            remove(connection, id);
        }
        return !Sql.query(connection, "SELECT 1 FROM ackord_outbox_refused LIMIT 1", row -> true)
                .isEmpty();
    }
}
