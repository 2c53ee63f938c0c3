package dev.ackord.outbox;

import dev.ackord.EventIds;
import dev.ackord.internal.jdbc.Database;
import dev.ackord.internal.jdbc.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import javax.sql.DataSource;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** What waits in an outbox, for monitoring and for operators. Each call asks the database, and needs no relay. */
public final class Backlog {
    /** A row that Kafka refused for good. Later rows of its topic and key wait until it is retried or discarded. */
    @SuppressWarnings("ArrayRecordComponent")
    public record SetAside(
            long id,
            @Nullable String eventId,
            String topic,
            byte @Nullable [] key,
            long sizeInBytes,
            Instant addedAt,
            String reason) {}

    private final Database database;

    private Backlog(Database database) {
        this.database = database;
    }

    public static Backlog of(DataSource dataSource) {
        return new Backlog(Database.open(dataSource, "outbox"));
    }

    /** How many rows are not yet published, counting those that are set aside and those they hold. */
    public long depth() throws SQLException {
        return numbers("SELECT COUNT(*) FROM ackord_outbox").get(0);
    }

    /** How long the first of those rows has waited, or zero if there is none. */
    public Duration oldestAge() throws SQLException {
        return numbers("SELECT added_at FROM ackord_outbox ORDER BY id LIMIT 1").stream()
                .map(addedAt -> Duration.ofMillis(Math.max(0, System.currentTimeMillis() - addedAt)))
                .findAny()
                .orElse(Duration.ZERO);
    }

    private List<Long> numbers(String sql) throws SQLException {
        return database.readCommitted(connection -> Sql.query(connection, sql, row -> row.getLong(1)));
    }

    /** The oldest rows that are set aside, {@code limit} of them at most. */
    public List<SetAside> setAside(int limit) throws SQLException {
        if (limit < 1) {
            throw new IllegalArgumentException("limit is " + limit + ", but must be at least 1.");
        }
        return database.run(connection -> Sql.query(
                connection,
                "SELECT o.id, headers, topic, record_key, size_bytes, added_at, reason FROM ackord_outbox_refused r"
                        + " JOIN ackord_outbox o ON o.id = r.id ORDER BY r.id LIMIT " + limit,
                Backlog::read));
    }

    private static SetAside read(ResultSet row) throws SQLException {
        return new SetAside(
                row.getLong(1),
                eventId(row.getBytes(2)),
                row.getString(3),
                row.getBytes(4),
                row.getLong(5),
                Instant.ofEpochMilli(row.getLong(6)),
                row.getString(7));
    }

    private static @Nullable String eventId(byte[] storedHeaders) {
        Headers headers = new RecordHeaders();
        try {
            StoredHeaders.decodeInto(headers, storedHeaders);
            return EventIds.of(headers);
        } catch (InvalidRecordException damaged) {
            return null;
        }
    }

    /** Has the relay send a row again, ahead of those it held. Returns false if that row is not set aside. */
    public boolean retry(long id) throws SQLException {
        return database.run(connection -> Refusals.remove(connection, id));
    }

    /** Deletes a row unpublished, and frees those it held. Returns false if that row is not set aside. */
    public boolean discard(long id) throws SQLException {
        return database.run(connection -> {
            int deleted = Sql.update(
                    connection,
                    "DELETE FROM ackord_outbox WHERE id = ?"
                            + " AND EXISTS (SELECT 1 FROM ackord_outbox_refused r WHERE r.id = ?)",
                    id,
                    id);
            if (deleted > 0) {
                Refusals.remove(connection, id);
            }
            return deleted > 0;
        });
    }
}
