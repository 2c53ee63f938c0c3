package dev.ackord.inbox;

import java.time.Duration;
import java.util.function.LongSupplier;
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

    private final LongSupplier nanoClock;
    private long period;
    private volatile long until;
    private volatile boolean mayGiveWay;

    /** @param mayGiveWay whether the handler may be run again for a mere wait, even before its first deadlock */
    Turns(boolean mayGiveWay, LongSupplier nanoClock) {
        this.mayGiveWay = mayGiveWay;
        this.nanoClock = nanoClock;
        until = nanoClock.getAsLong();
    }

    boolean areTaken() {
        return nanoClock.getAsLong() - until < 0;
    }

    /** Whether a transaction that starts now should give up soon on a lock. */
    boolean adviseGivingWay() {
        return mayGiveWay && !areTaken();
    }

    void onDeadlock() {
        mayGiveWay = true;
        begin(AFTER_DEADLOCK);
    }

    /** A wait may be a deadlock that is not yet found, or only someone else's slow transaction. */
    void onLongWait() {
        begin(AFTER_LONG_WAIT);
    }

    /** The period grows while the trouble comes back as soon as it ends. */
    private synchronized void begin(long shortest) {
        long now = nanoClock.getAsLong();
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
