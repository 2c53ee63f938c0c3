package dev.ackord.internal.schedule;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.ackord.listen.SliceHandler.Form;

/** Measures the handler, and sizes slices by it: large enough to spread their fixed cost, and no larger. */
final class Pace {
    private static final long RECORD_SLICE_NANOS = MILLISECONDS.toNanos(2);
    /** A group pays for a database commit, but holds its locks until then. */
    private static final long GROUP_SLICE_NANOS = MILLISECONDS.toNanos(250);

    /** What a worker's return for its next slice may cost in a crowd: a wait for the lock, and a thread switch. */
    private static final long RETURN_NANOS = 40_000;
    /** A slice of single records that is out for this much longer than planned has met a slow one. */
    private static final long OVERDUE_NANOS = MILLISECONDS.toNanos(20);

    private static final long SLOW_RECORD_NANOS = 100_000;
    private static final double SMOOTHING = 0.25;

    private final Form form;
    private final int largest;
    private final long sliceNanos;
    private int sliceSize;
    private double recordNanos;
    private double databaseNanos;

    Pace(Rules rules) {
        form = rules.form();
        // A refusal must stop the records behind it, so a manual record handler gets none in advance.
        boolean single = form != Form.BATCH
                && (rules.commitsEachRecord()
                        || (form == Form.RECORD && rules.ackMode().isManual()));
        largest = single ? 1 : rules.maxPollRecords();
        sliceSize = form == Form.BATCH ? largest : 1;
        sliceNanos = form == Form.GROUP
                ? GROUP_SLICE_NANOS
                : Math.max(RECORD_SLICE_NANOS, rules.concurrency() * RETURN_NANOS);
    }

    void observe(int records, long nanos, long nanosInDatabase) {
        double weight = recordNanos == 0 ? 1 : SMOOTHING;
        recordNanos += weight * ((double) nanos / records - recordNanos);
        databaseNanos += weight * ((double) nanosInDatabase / records - databaseNanos);
        if (form != Form.BATCH) {
            double fitting = (double) sliceNanos / (recordNanos + 1);
            sliceSize = (int) Math.max(1, Math.min(fitting, Math.min(largest, 4.0 * sliceSize)));
        }
    }

    int sliceSize() {
        return sliceSize;
    }

    long overdueNanos() {
        return OVERDUE_NANOS + (form == Form.RECORD ? sliceNanos : 0);
    }

    /** Whether a record takes much longer than waking a thread does. */
    boolean isSlow() {
        return recordNanos > SLOW_RECORD_NANOS;
    }

    /** Neither slow nor quick until it has been measured. */
    boolean isQuick() {
        return recordNanos > 0 && !isSlow();
    }

    int recordMicros() {
        return (int) (recordNanos / 1000);
    }

    int databaseMicros() {
        return (int) (databaseNanos / 1000);
    }
}
