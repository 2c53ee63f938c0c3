package dev.ackord.internal.schedule;

import dev.ackord.listen.FailureKind;
import java.time.Duration;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a failed record is tried again, and when.
 *
 * @param attempts {@link #FOR_EVER} to retry every failure, invalid records included
 * @param longestOutage null to wait for as long as an outage lasts
 */
public record RetryPolicy(
        int attempts, BackOff backOff, @Nullable Duration longestOutage, RandomGenerator random) {
    public static final int FOR_EVER = Integer.MAX_VALUE;

    private static final BackOff OUTAGE = BackOff.ofMillis(100, 5000);
    private static final double JITTER = 0.2;

    /** Adds the failure to the history, with the time of the next try. False if there is to be none. */
    boolean retries(Trouble trouble, Failure failure, long now) {
        trouble.failure = failure;
        long delay;
        if (failure.kind() == FailureKind.OUTAGE) {
            if (longestOutage != null && failure.suspects() == 1 && now - trouble.since >= longestOutage.toNanos()) {
                return false;
            }
            delay = OUTAGE.nanosAfter(++trouble.outages);
        } else {
            trouble.attempts++;
            trouble.sliceLimit = 1;
            if (attempts != FOR_EVER && (failure.kind() == FailureKind.INVALID || trouble.attempts >= attempts)) {
                return false;
            }
            delay = backOff.nanosAfter(trouble.attempts);
        }
        trouble.notBefore = now + delay + (long) ((double) delay * JITTER * random.nextDouble());
        return true;
    }
}
