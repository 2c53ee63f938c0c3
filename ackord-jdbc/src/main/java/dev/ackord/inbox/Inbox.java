package dev.ackord.inbox;

import static java.util.Objects.requireNonNull;

import dev.ackord.AckordException;
import dev.ackord.inbox.Dialect.Timeouts;
import dev.ackord.internal.jdbc.Database;
import dev.ackord.internal.jdbc.Durations;
import dev.ackord.internal.jdbc.Sql;
import dev.ackord.listen.RecordFailedException;
import dev.ackord.listen.SliceHandler;
import dev.ackord.listen.SliceHandler.Form;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import javax.sql.DataSource;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Makes a listener's database writes commit once for each event id, group and topic, however often the event arrives.
 * The id is inserted in the same transaction as the handler's writes. Effects outside the database are at least once.
 *
 * <p>An inbox is thread-safe, and its settings are fixed: each method that sets one returns a new inbox.
 */
public final class Inbox {
    private static final Timeouts DEFAULT_TIMEOUTS = new Timeouts(Duration.ofSeconds(10), Duration.ofMinutes(1));
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(1);
    private static final String TRANSACTION_ALREADY_ABORTED = "25P02";

    /** Applies one new event. The inbox commits when this returns, and rolls back when it throws. */
    @FunctionalInterface
    public interface RecordHandler<K, V> {
        void handle(ConsumerRecord<K, V> record, Connection connection) throws Exception;
    }

    /** Applies a list of new events, which is never empty, in one transaction. */
    @FunctionalInterface
    public interface BatchHandler<K, V> {
        void handle(List<ConsumerRecord<K, V>> records, Connection connection) throws Exception;
    }

    private final Database database;
    private final EventId eventId;
    private final boolean sharing;
    private final Timeouts timeouts;
    private final @Nullable Purger purger;
    private final Scopes scopes;
    private final Turns turns;
    private final LongAdder duplicates = new LongAdder();
    private volatile Claim.@Nullable Context context;

    private Inbox(Database database, EventId eventId, boolean sharing, Timeouts timeouts, @Nullable Purger purger) {
        this.database = database;
        this.eventId = eventId;
        this.sharing = sharing;
        this.timeouts = timeouts;
        this.purger = purger;
        turns = new Turns(sharing, System::nanoTime);
        scopes = new Scopes(database);
    }

    /**
     * An inbox with one transaction per record, which keeps ids for ever. It creates its tables if they are missing:
     * now, or on first use if the database is down.
     *
     * @param dataSource a pool, since each transaction borrows a connection
     * @throws AckordException if the database is not supported, or the tables can be neither read nor created
     */
    public static Inbox on(DataSource dataSource, EventId eventId) {
        requireNonNull(eventId, "eventId");
        Database database = Database.open(dataSource, "inbox");
        return new Inbox(database, eventId, false, DEFAULT_TIMEOUTS, null);
    }

    /**
     * Lets records that are ready together share one transaction, which is several times faster. When one fails, its
     * neighbours roll back and run again, so this is for handlers that touch only the database.
     */
    public Inbox sharingTransactions() {
        return new Inbox(database, eventId, true, timeouts, purger);
    }

    /** Purges the ids of this inbox's groups and topics after {@code retention}. A later repeat is applied again. */
    public Inbox retaining(Duration retention) {
        Durations.checked("retention", retention, Duration.ofDays(36_500));
        return new Inbox(database, eventId, sharing, timeouts, new Purger(database, retention));
    }

    /** How long a statement waits for a lock before its transaction is retried. The default is 10 seconds. */
    public Inbox lockTimeout(Duration timeout) {
        Durations.checked("lockTimeout", timeout, LONGEST_TIMEOUT);
        return new Inbox(database, eventId, sharing, new Timeouts(timeout, timeouts.idle()), purger);
    }

    /**
     * How long a transaction may go without a statement before the database ends it, which frees the claims of a
     * frozen instance. The default is a minute. It must exceed the handler's longest call to anything else.
     */
    public Inbox idleTimeout(Duration timeout) {
        Durations.checked("idleTimeout", timeout, LONGEST_TIMEOUT);
        return new Inbox(database, eventId, sharing, new Timeouts(timeouts.lock(), timeout), purger);
    }

    /** A handler to start a listener with. {@code handler} is called once for each new event. */
    public <K, V> SliceHandler<K, V> onRecord(RecordHandler<K, V> handler) {
        requireNonNull(handler, "handler");
        return new InboxHandler<>(this, sharing ? Form.GROUP : Form.RECORD, (fresh, connection) -> {
            for (ConsumerRecord<K, V> record : fresh) {
                try {
                    handler.handle(record, connection.view());
                    connection.checkTransactionIsWhole();
                } catch (Exception e) {
                    throw sharing ? blame(record, e) : e;
                }
            }
        });
    }

    /** A deadlock is nobody's fault, and a transaction that was aborted already may be an earlier record's. */
    private static Exception blame(ConsumerRecord<?, ?> record, Exception failure) {
        return Sql.isConflict(failure) || Sql.hasState(failure, TRANSACTION_ALREADY_ABORTED)
                ? failure
                : RecordFailedException.rolledBack(record, failure);
    }

    /** A batch handler to start a listener with. {@code handler} sees only the new events of each batch. */
    public <K, V> SliceHandler<K, V> onBatch(BatchHandler<K, V> handler) {
        requireNonNull(handler, "handler");
        return new InboxHandler<>(this, Form.BATCH, (fresh, connection) -> {
            try {
                handler.handle(fresh, connection.view());
            } catch (RecordFailedException e) {
                // As thrown, it would count the records before the named one as done.
                Throwable cause = requireNonNull(e.getCause());
                for (ConsumerRecord<K, V> record : fresh) {
                    if (e.names(record)) {
                        throw RecordFailedException.rolledBack(record, cause);
                    }
                }
                throw new AckordException("The handler blamed a record that was not in its batch", cause);
            }
            connection.checkTransactionIsWhole();
        });
    }

    /** How many records this inbox has skipped as repeats. */
    public long duplicatesSkipped() {
        return duplicates.sum();
    }

    /**
     * Reads the records' ids for a transaction that a framework manages. Call it before that transaction begins: it
     * may borrow a connection of its own.
     *
     * @throws RecordFailedException naming the first record that has no id
     */
    public <K, V> Claim<K, V> claim(String group, List<ConsumerRecord<K, V>> records) {
        Map<String, NavigableMap<byte[], Integer>> byTopic = new HashMap<>();
        int index = 0;
        for (ConsumerRecord<K, V> record : records) {
            byTopic.computeIfAbsent(record.topic(), topic -> new TreeMap<>(StoredId::compare))
                    .putIfAbsent(storedId(record), index++);
        }
        try {
            NavigableMap<Integer, NavigableMap<byte[], Integer>> byScope = new TreeMap<>();
            for (Map.Entry<String, NavigableMap<byte[], Integer>> topic : byTopic.entrySet()) {
                int scope = scopes.idOf(group, topic.getKey());
                byScope.put(scope, topic.getValue());
                if (purger != null) {
                    purger.step(scope, topic.getValue().size());
                }
            }
            return new Claim<>(context(), group, records, byScope);
        } catch (SQLException | RuntimeException e) {
            throw new InboxUnavailableException(e);
        }
    }

    private byte[] storedId(ConsumerRecord<?, ?> record) {
        try {
            return StoredId.of(eventId.bytes(record));
        } catch (RuntimeException e) {
            throw RecordFailedException.rolledBack(record, e);
        }
    }

    private Claim.Context context() throws SQLException {
        Claim.Context known = context;
        if (known == null) {
            // Workers that race here make contexts that differ in nothing that matters.
            known = new Claim.Context(Dialect.of(database.product(), timeouts), turns, duplicates);
            context = known;
        }
        return known;
    }

    Connection connect() {
        try {
            return database.connect();
        } catch (SQLException | RuntimeException e) {
            throw new InboxUnavailableException(e);
        }
    }
}
