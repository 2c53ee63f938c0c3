package dev.ackord.listen;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.TopicPartition;

/** A running member of a consumer group. Any thread may call any method, handlers included. */
public interface Listener extends AutoCloseable {
    /** Starts no new record until {@link #resume()}. Running ones finish, and the listener stays in its group. */
    void pause();

    /** As {@link #pause()}, for one partition, whenever it is assigned. Only {@link #resume(TopicPartition)} ends it. */
    void pause(TopicPartition partition);

    void resume();

    void resume(TopicPartition partition);

    Health health();

    ListenerStats stats();

    /** The metrics of the Kafka consumer underneath. */
    Map<MetricName, ? extends Metric> clientMetrics();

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
