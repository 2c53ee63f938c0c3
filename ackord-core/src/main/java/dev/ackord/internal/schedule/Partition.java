package dev.ackord.internal.schedule;

import dev.ackord.internal.offsets.Checkpoint;
import dev.ackord.internal.offsets.TopicMark;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** One assignment of a topic partition. If the same partition comes back, it is a new object. */
final class Partition {
    /** Only ever moves forward. */
    enum State {
        ACTIVE,
        /** About to be handed over: nothing more is taken in. */
        DRAINING,
        /** Handed over or lost: what its handlers still report counts for nothing. */
        GONE
    }

    final TopicPartition id;
    final OffsetTracker tracker;
    final int firstPartitionCount;
    final TopicMark topic;
    /** Shared with earlier assignments, whose handlers may still hold a lane. */
    final Map<Object, Lane> lanes;
    /** By offset: the attempts that were spent before a rewind. */
    final Map<Long, Trouble> carried;
    /** Tasks whose outputs wait for a transaction, in the order in which they were handled. */
    final List<Task> staged = new ArrayList<>();

    /** Those that were taken from them because their outputs went ahead into the open transaction. */
    final List<Task> ahead = new ArrayList<>();

    volatile State state = State.ACTIVE;

    /** Tasks that wait or run. */
    final Load active = new Load();
    /** Tasks that were handled, and wait for an acknowledgement or a transaction. */
    final Load parked = new Load();

    boolean full;
    /** Whether its last done-set had many ranges, as when one of its keys falls behind. */
    boolean scattered;
    /** Tasks that a worker or the dead-letter writer has. */
    int handedOut;

    /** Whether it has changed since its last commit began. */
    boolean dirty;
    /** The number of the last confirmed commit that included it. */
    long confirmedCommit;
    /** The size of the done-set that the broker holds. */
    int storedRunCharacters;

    Partition(
            TopicPartition id,
            Checkpoint start,
            int firstPartitionCount,
            TopicMark topic,
            Map<Object, Lane> lanes,
            Map<Long, Trouble> carried) {
        this.id = id;
        this.tracker = new OffsetTracker(start);
        this.firstPartitionCount = firstPartitionCount;
        this.topic = topic;
        this.lanes = lanes;
        this.carried = carried;
    }
}
