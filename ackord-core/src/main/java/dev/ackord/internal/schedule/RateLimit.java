package dev.ackord.internal.schedule;

/** Spaces the starts of records evenly. */
final class RateLimit {
    /** Timers are late by a few milliseconds, so that much lost time may be made up. */
    private static final double BURST_NANOS = 25e6;

    private final double nanosPerRecord;
    private double freeAt;

    RateLimit(double perSecond) {
        nanosPerRecord = 1e9 / perSecond;
    }

    long freeAt() {
        return (long) freeAt;
    }

    int largestSlice() {
        return (int) Math.max(1, BURST_NANOS / nanosPerRecord);
    }

    void spend(int records, long now) {
        freeAt = Math.max(freeAt, (double) now - BURST_NANOS) + records * nanosPerRecord;
    }
}
