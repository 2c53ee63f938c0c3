package dev.ackord.listen;

/** When offsets are committed, and so how many records a crash can repeat. */
public enum AckMode {
    /** After each record. A worker starts its next record only when that commit is confirmed. */
    RECORD,
    /** When a poll's records are all done, or {@code max.poll.records} done records are uncommitted. */
    BATCH,
    /** When {@code ackTime} has passed since the last commit. */
    TIME,
    /** When {@code ackCount} records are done since the last commit, or the listener falls idle. */
    COUNT,
    /** When either {@link #COUNT} or {@link #TIME} would commit. */
    COUNT_TIME,
    /** As {@link #BATCH}, but a record is done only when the handler acknowledges it. */
    MANUAL,
    /** At {@link Acknowledgment#acknowledge()}, which returns when the commit is confirmed. */
    MANUAL_IMMEDIATE,
    /** Before handling. A crash loses the buffered records, and a failed record is dead-lettered with no retry. */
    AT_MOST_ONCE;

    /** Whether the handler must acknowledge its records. */
    public boolean isManual() {
        return this == MANUAL || this == MANUAL_IMMEDIATE;
    }
}
