package dev.ackord.internal.schedule;

import java.time.Duration;

/** A delay that doubles with each failure. */
public record BackOff(Duration first, Duration longest) {
    static BackOff ofMillis(long first, long longest) {
        return new BackOff(Duration.ofMillis(first), Duration.ofMillis(longest));
    }

    long nanosAfter(int failures) {
        return (long) Math.min(Math.scalb((double) first.toNanos(), failures - 1), (double) longest.toNanos());
    }
}
