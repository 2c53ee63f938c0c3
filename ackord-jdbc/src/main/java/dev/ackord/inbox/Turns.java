package dev.ackord.inbox;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides when a group's shared transactions run one at a time. Large transactions on the same rows deadlock almost
 * every time, and PostgreSQL takes a second to notice, so taking turns is then far faster than running side by side.
 */
final class Turns {
    private static final Logger log = LoggerFactory.getLogger(Turns.class);
    private static final long AFTER_DEADLOCK = Duration.ofSeconds(30).toNanos();
    private static final long AFTER_LONG_WAIT = Duration.ofSeconds(1).toNanos();
    private static final long RELAPSE = Duration.ofSeconds(10).toNanos();
    private static final int GROWTH = 4;
    private static final long LONGEST = Duration.ofMinutes(10).toNanos();

    private long period;
    private volatile long until = System.nanoTime();

    boolean areTaken() {
        return System.nanoTime() - until < 0;
    }

    void onDeadlock() {
        begin(AFTER_DEADLOCK);
    }

    /** A wait may be a deadlock that is not yet found, or only someone else's slow transaction. */
    void onLongWait() {
        begin(AFTER_LONG_WAIT);
    }

    /** The period grows while the trouble comes back as soon as it ends. */
    private synchronized void begin(long shortest) {
        long now = System.nanoTime();
        if (now - until < 0) {
            return;
        }
        period = Math.max(shortest, now - until < RELAPSE ? Math.min(GROWTH * period, LONGEST) : 0);
        until = now + period;
        log.info(
                "Shared transactions contend for rows, so they take turns for {} s",
                Duration.ofNanos(period).toSeconds());
    }
}
