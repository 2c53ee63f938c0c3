package dev.ackord.inbox;

import dev.ackord.internal.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The event ids of some records, on their way through one transaction. This is the seam for frameworks that manage
 * transactions themselves; applications use {@link Inbox#onRecord} or {@link Inbox#onBatch}. The order of calls is:
 *
 * <ol>
 *   <li>{@link Inbox#claim}, and if the handler can be run again at once {@link #beImpatient}, before the
 *       transaction begins;
 *   <li>{@link #take}, then the handler for the records it returns, then {@link #verify}, inside the transaction;
 *   <li>{@link #release}, after the commit or rollback and before the connection is closed;
 *   <li>{@link #committed} or {@link #failed}.
 * </ol>
 */
public final class Claim<K, V> {
    private static final Logger log = LoggerFactory.getLogger(Claim.class);
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    /** What a claim needs of its inbox. */
    record Context(Dialect dialect, Turns turns, LongAdder duplicates) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Witness(Dialect.Ids ids, byte[] id) {}

    private final Context context;
    private final String group;
    private final List<ConsumerRecord<K, V>> records;
    private final NavigableMap<Integer, NavigableMap<byte[], Integer>> firstIndexByScopeAndId;
    private final long claimedAt = System.currentTimeMillis();
    private final long mark = ThreadLocalRandom.current().nextLong();
    private @Nullable Witness witness;
    private Dialect dialect;
    private boolean impatient;
    private boolean sessionLimited;
    private int duplicates;

    Claim(
            Context context,
            String group,
            List<ConsumerRecord<K, V>> records,
            NavigableMap<Integer, NavigableMap<byte[], Integer>> firstIndexByScopeAndId) {
        this.context = context;
        this.dialect = context.dialect();
        this.group = group;
        this.records = records;
        this.firstIndexByScopeAndId = firstIndexByScopeAndId;
    }

    /** Claims the ids in the connection's transaction, and returns the records that are new, in their order. */
    public List<ConsumerRecord<K, V>> take(Connection connection) throws SQLException {
        if (connection.getAutoCommit()) {
            throw new IllegalStateException("The inbox claims ids inside a transaction, but auto-commit is on.");
        }
        return take(connection, false);
    }

    List<ConsumerRecord<K, V>> take(Connection connection, boolean ownTransaction) throws SQLException {
        BitSet fresh;
        try {
            dialect.limitSession(connection);
            sessionLimited = true;
            fresh = insertIds(connection, ownTransaction);
            if (!fresh.isEmpty() && context.turns().areTaken()) {
                Scopes.lockGroup(connection, group);
            }
        } catch (SQLException e) {
            if (Sql.isConflict(e)) {
                throw e;
            }
            throw new InboxUnavailableException(e);
        }
        duplicates = records.size() - fresh.cardinality();
        return duplicates == 0 ? records : fresh.stream().mapToObj(records::get).toList();
    }

    private BitSet insertIds(Connection connection, boolean ownTransaction) throws SQLException {
        BitSet fresh = new BitSet(records.size());
        boolean mayRollBack = ownTransaction;
        for (Map.Entry<Integer, NavigableMap<byte[], Integer>> scope : firstIndexByScopeAndId.entrySet()) {
            NavigableMap<byte[], Integer> indexes = scope.getValue();
            Dialect.Ids ids = new Dialect.Ids(scope.getKey(), new ArrayList<>(indexes.keySet()), claimedAt, mark);
            List<byte[]> inserted = dialect.claim(connection, ids, mayRollBack);
            mayRollBack = false;
            if (inserted.size() == indexes.size()) {
                indexes.values().forEach(fresh::set);
            } else {
                inserted.stream().map(indexes::get).forEach(fresh::set);
            }
            if (!inserted.isEmpty()) {
                witness = new Witness(ids, inserted.get(0));
            }
        }
        return fresh;
    }

    /** Throws if the database has given the transaction up, as it may have if the handler swallowed an SQL error. */
    public void verify(Connection connection) throws SQLException {
        if (witness != null && !dialect.holds(connection, witness.ids(), witness.id())) {
            throw new SQLException("The transaction was rolled back, but the handler went on as if it had not been."
                    + " Let SQL errors leave the handler.");
        }
    }

    /** Gives the connection its own time-outs back. It does not throw, since the transaction's outcome is settled. */
    public void release(Connection connection) {
        try {
            if (sessionLimited) {
                sessionLimited = false;
                dialect.restoreSession(connection);
            }
        } catch (SQLException e) {
            log.debug("Could not restore the time-outs of a connection", e);
        }
    }

    /** Counts the duplicates that were skipped. */
    public void committed() {
        context.duplicates().add(duplicates);
    }

    /** Lets the inbox learn from a deadlock. */
    public void failed(Throwable failure) {
        if (witness == null || records.size() == 1) {
            return;
        }
        if (Sql.isConflict(failure)) {
            context.turns().onDeadlock();
        } else if (lostPatience(failure)) {
            context.turns().onLongWait();
        }
    }

    /**
     * Has records that run beside others give up soon on a lock. If they have {@link #lostPatience}, the caller must try
     * again with a new claim. A handler that may touch more than the database is spared this until it has deadlocked.
     */
    public void beImpatient() {
        if (records.size() > 1 && context.turns().adviseGivingWay()) {
            dialect.impatient().ifPresent(quick -> {
                dialect = quick;
                impatient = true;
            });
        }
    }

    /** Whether the transaction may have failed only because of {@link #beImpatient}. */
    public boolean lostPatience(Throwable failure) {
        return impatient && Sql.hasState(failure, LOCK_NOT_AVAILABLE);
    }

    Dialect dialect() {
        return dialect;
    }
}
