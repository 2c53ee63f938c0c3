package dev.ackord.inbox;

import dev.ackord.internal.jdbc.Database;
import dev.ackord.internal.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes expired ids. It walks the primary key a page at a time, because an index on the time would slow every
 * claim. Workers take the steps between their transactions, so purging needs no thread and keeps pace with claiming.
 */
final class Purger {
    private static final Logger log = LoggerFactory.getLogger(Purger.class);
    private static final int PAGE = 1000;
    private static final int IDS_VISITED_PER_CLAIM = 4;
    private static final int SWEEPS_PER_RETENTION = 4;
    private static final byte[] BEFORE_ALL_IDS = {0};

    @SuppressWarnings("ArrayRecordComponent")
    private record Row(byte[] id, long claimedAt) {}

    private static final class Sweep {
        final ReentrantLock stepping = new ReentrantLock();
        byte[] after = BEFORE_ALL_IDS;
        volatile long dueAt;
    }

    private final Database database;
    private final long retentionMillis;
    private final Map<Integer, Sweep> sweeps = new ConcurrentHashMap<>();

    Purger(Database database, Duration retention) {
        this.database = database;
        this.retentionMillis = retention.toMillis();
    }

    /** Moves the scope's sweep on, if one is due and no other worker is at it. */
    void step(int scope, int idsToBeClaimed) {
        Sweep sweep = sweeps.computeIfAbsent(scope, unused -> new Sweep());
        long now = System.currentTimeMillis();
        if (now < sweep.dueAt || !sweep.stepping.tryLock()) {
            return;
        }
        try {
            int pages = 1 + idsToBeClaimed * IDS_VISITED_PER_CLAIM / PAGE;
            for (int page = 0; page < pages && now >= sweep.dueAt; page++) {
                List<Row> rows = database.run(connection -> purgePage(connection, scope, sweep.after, now));
                if (rows.size() == PAGE) {
                    sweep.after = rows.get(PAGE - 1).id();
                } else {
                    rest(sweep, now);
                }
            }
        } catch (SQLException e) {
            log.warn("Could not purge expired event ids: {}", e.toString());
            sweep.dueAt = now + Math.min(retentionMillis, Duration.ofMinutes(1).toMillis());
        } finally {
            sweep.stepping.unlock();
        }
    }

    private void rest(Sweep sweep, long now) {
        sweep.after = BEFORE_ALL_IDS;
        sweep.dueAt = now + 1 + retentionMillis / SWEEPS_PER_RETENTION;
    }

    private List<Row> purgePage(Connection connection, int scope, byte[] after, long now) throws SQLException {
        long cutoff = now - retentionMillis;
        List<Row> rows = Sql.query(
                connection,
                "SELECT event_id, claimed_at FROM ackord_inbox WHERE scope_id = ? AND event_id > ?"
                        + " ORDER BY scope_id, event_id LIMIT " + PAGE,
                row -> new Row(row.getBytes(1), row.getLong(2)),
                scope,
                after);
        Object[] expired = rows.stream()
                .filter(row -> row.claimedAt() < cutoff)
                .map(Row::id)
                .toArray();
        if (expired.length > 0) {
            // The time is checked again: another instance may have purged an id, and claimed it anew.
            Sql.update(
                    connection,
                    "DELETE FROM ackord_inbox WHERE scope_id = " + scope + " AND claimed_at < " + cutoff
                            + " AND event_id IN (" + Sql.repeat("?", expired.length) + ")",
                    expired);
        }
        return rows;
    }
}
