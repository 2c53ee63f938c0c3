package dev.ackord.lab;

import java.util.List;

/**
 * The way of one record. Times are milliseconds since the run began.
 *
 * @param deliveredAt when a consumer handled it, each time; empty in a run without consumers
 */
public record Trace(String id, long sentAt, List<Long> deliveredAt, Fate fate) {
    /** What the ledger says of it. Of several, the first in this order. */
    public enum Fate {
        LOST,
        DUPLICATED,
        REORDERED,
        STUCK,
        FAILED_YET_ARRIVED,
        FAILED,
        FINE;

        public String words() {
            return this == FINE ? "arrived once" : Measure.valueOf(name()).words();
        }
    }
}
