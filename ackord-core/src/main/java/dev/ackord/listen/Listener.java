package dev.ackord.listen;

import java.time.Duration;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** A running member of a consumer group. Any thread may call any method, handlers included. */
public interface Listener extends AutoCloseable {
    /** Starts no new record until {@link #resume()}. Running ones finish, and the listener stays in its group. */
    void pause();

    void resume();

    Health health();

    ListenerStats stats();

    /** The partitions that this member reads now. */
    Set<TopicPartition> assignment();

    /**
     * Waits until the listener has stopped.
     *
     * @throws dev.ackord.AckordException if it stopped because of a failure
     */
    void awaitTermination() throws InterruptedException;

    /** As {@link #awaitTermination()}, but returns false if the listener still runs after the timeout. */
    boolean awaitTermination(Duration timeout) throws InterruptedException;

    /**
     * Starts no new record, lets running ones finish within the drain timeout, commits what is done and leaves the
     * group. It returns when all that is over, unless one of the listener's own handlers calls it.
     */
    @Override
    void close();
}
