package dev.ackord.listen;

import java.time.Duration;

/** One call of a {@link SliceHandler}. The methods that settle records do nothing outside the manual ack modes. */
public interface Delivery extends Acknowledgment {
    /** The listener's consumer group. */
    String group();

    /** The attempt that the call's first record is on, from 1. */
    int attempt();

    /** Acknowledges the call's first {@code count} records, and all that were given to the handler before them in their partitions. It is meant for partition ordering. */
    void acknowledgeThrough(int count);

    /** As {@link #nack}, for the call's records from {@code index} on. */
    void nackFrom(int index, Duration delay);

    /** Reports time that this call spent waiting on a database, so that {@code ackord lag} can tell who is slow. */
    void addDatabaseTime(long nanos);
}
