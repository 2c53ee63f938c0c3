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
    private static final long SHORTEST = Duration.ofSeconds(30).toNanos();
    private static final long LONGEST = Duration.ofMinutes(10).toNanos();

    private long period;
    private volatile long until = System.nanoTime();

    boolean areTaken() {
        return System.nanoTime() - until < 0;
    }

    /** The period doubles while deadlocks come back as soon as it ends. */
    synchronized void onDeadlock() {
        long now = System.nanoTime();
        if (now - until < 0) {
            return;
        }
        period = now - until < period ? Math.min(2 * period, LONGEST) : SHORTEST;
        until = now + period;
        log.info(
                "Shared transactions deadlocked, so they take turns for {} s",
                Duration.ofNanos(period).toSeconds());
    }
}
