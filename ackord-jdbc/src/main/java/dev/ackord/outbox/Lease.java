package dev.ackord.outbox;

import dev.ackord.internal.jdbc.Database;
import dev.ackord.internal.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Picks the one relay that works. The holder keeps counting a beat up, and a rival that sees it stand still takes over,
 * so no two clocks are compared. The lease only prevents a tug of war: Kafka's fencing is what keeps the order.
 */
final class Lease {
    private record State(String transactionalId, @Nullable String holder, long beat) {}

    private final Database database;
    private final Duration duration;
    private final String me = UUID.randomUUID().toString();
    private @Nullable State lastSeen;
    private long lastSeenSince;
    private volatile boolean held;

    Lease(Database database, Duration duration) {
        this.database = database;
        this.duration = duration;
    }

    /** Takes the lease if it is free or has run out, and then returns the transactional id that all relays share. */
    synchronized Optional<String> tryAcquire() throws SQLException {
        State state = database.run(Lease::read);
        if (!state.equals(lastSeen)) {
            lastSeen = state;
            lastSeenSince = System.nanoTime();
        }
        boolean available = state.holder() == null
                || me.equals(state.holder())
                || System.nanoTime() - lastSeenSince > duration.toNanos();
        held = available && update("holder = ?, beat = beat + 1 WHERE beat = ?", me, state.beat());
        return held ? Optional.of(state.transactionalId()) : Optional.empty();
    }

    synchronized void renew() throws SQLException {
        held = held && update("beat = beat + 1 WHERE holder = ?", me);
    }

    synchronized void release() throws SQLException {
        if (held) {
            held = false;
            update("holder = NULL, beat = beat + 1 WHERE holder = ?", me);
        }
    }

    /** As last heard. It may have passed to another relay since. */
    boolean isHeld() {
        return held;
    }

    private boolean update(String change, Object... parameters) throws SQLException {
        return database.run(
                        connection -> Sql.update(connection, "UPDATE ackord_outbox_lease SET " + change, parameters))
                > 0;
    }

    private static State read(Connection connection) throws SQLException {
        return Sql.findOrInsert(
                () -> find(connection),
                connection,
                "INSERT INTO ackord_outbox_lease (id, transactional_id, beat) VALUES (1, ?, 0)",
                "ackord-outbox-" + UUID.randomUUID());
    }

    private static List<State> find(Connection connection) throws SQLException {
        return Sql.query(
                connection,
                "SELECT transactional_id, holder, beat FROM ackord_outbox_lease WHERE id = 1",
                row -> new State(row.getString(1), row.getString(2), row.getLong(3)));
    }
}
