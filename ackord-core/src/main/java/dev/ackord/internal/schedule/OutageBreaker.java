package dev.ackord.internal.schedule;

/**
 * Tells an outage from a few records that merely look like one. When several different records in a row meet an
 * outage, it opens: from then on single records go out as probes, further and further apart, until one succeeds.
 */
final class OutageBreaker {
    private static final int RECORDS_TO_OPEN = 5;
    private static final BackOff PROBES = BackOff.ofMillis(100, 2000);

    private int failedRecords;
    private int probes;
    private long probeAt;

    boolean isOpen() {
        return failedRecords >= RECORDS_TO_OPEN;
    }

    /** When the next slice may start. */
    long freeAt() {
        return isOpen() ? probeAt : 0;
    }

    void onFirstOutageOfRecord(long now) {
        if (!isOpen() && ++failedRecords == RECORDS_TO_OPEN) {
            onProbe(now);
        }
    }

    void onProbe(long now) {
        probeAt = now + PROBES.nanosAfter(++probes);
    }

    void onSuccess() {
        failedRecords = 0;
        probes = 0;
    }
}
