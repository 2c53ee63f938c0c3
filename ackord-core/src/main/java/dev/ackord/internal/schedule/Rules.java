package dev.ackord.internal.schedule;

import dev.ackord.listen.AckMode;
import dev.ackord.listen.Ordering;
import dev.ackord.listen.SliceHandler.Form;
import java.time.Duration;

/**
 * The settings that scheduling depends on.
 *
 * @param routed whether workers compute the ordering keys, with the user's function
 * @param transactional whether records have outputs that commit with their offsets
 * @param ratePerSecond infinite for no limit
 */
public record Rules(
        Ordering ordering,
        boolean routed,
        int concurrency,
        Form form,
        boolean transactional,
        AckMode ackMode,
        Duration ackTime,
        int ackCount,
        int maxPollRecords,
        int bufferRecords,
        long bufferBytes,
        double ratePerSecond) {

    /** Whether records are committed before they are handled. */
    public boolean atMostOnce() {
        return ackMode == AckMode.AT_MOST_ONCE;
    }

    boolean commitsEachRecord() {
        return ackMode == AckMode.RECORD || ackMode == AckMode.MANUAL_IMMEDIATE;
    }
}
