package dev.ackord.outbox;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What goes wrong in a relay. A problem that lasts is logged once a minute. */
final class Problems {
    private static final Logger log = LoggerFactory.getLogger(Relay.class);
    private static final long QUIET_NANOS = Duration.ofMinutes(1).toNanos();
    /** Longer than the pause between two checks of a topic, whose problem lasts while other rows move. */
    private static final long RECENT_NANOS = Duration.ofSeconds(5).toNanos();

    private final Map<String, Long> loggedAt = new HashMap<>();
    private @Nullable String last;
    private long lastAt;

    synchronized void report(String problem) {
        long now = System.nanoTime();
        last = problem;
        lastAt = now;
        loggedAt.values().removeIf(then -> now - then > QUIET_NANOS);
        if (loggedAt.putIfAbsent(problem, now) == null) {
            log.warn(problem);
        }
    }

    synchronized void onSuccess() {
        if (System.nanoTime() - lastAt > RECENT_NANOS) {
            last = null;
        }
    }

    synchronized Optional<String> current() {
        return Optional.ofNullable(last);
    }
}
