package dev.ackord.listen;

import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One call of a {@link SliceHandler}. The methods that settle records do nothing outside the manual ack modes. */
public interface Delivery extends Acknowledgment {
    /** The listener's consumer group. */
    String group();

    /** The attempt that the call's first record is on, from 1. */
    int attempt();

    /**
     * Acknowledges the call's first {@code count} records. Under partition ordering that also covers all that were
     * given to the handler before them in their partitions. Only the call's own thread ever waits for the commit.
     */
    void acknowledgeThrough(int count);

    /** Makes the call's records done without waiting for a commit, for records that the handler has no use for. */
    void discard();

    /** Whether one of the call's partitions is being handed over, so that a handler that retries should give up. */
    boolean isEnding();

    /** Deserializes the call's records once more, for a handler that retries and may have changed them. */
    <K, V> List<ConsumerRecord<K, V>> reread(List<ConsumerRecord<K, V>> records);

    /** As {@link #nack}, for the call's records from {@code index} on. */
    void nackFrom(int index, Duration delay);

    /** Reports time that this call spent waiting on a database, so that {@code ackord lag} can tell who is slow. */
    void addDatabaseTime(long nanos);
}
