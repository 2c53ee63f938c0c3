package dev.ackord.listen;

import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;

/**
 * A listener's condition at one moment.
 *
 * @param oldest the unfinished record that has been in the listener longest
 * @param problem what keeps the listener from committing or from reaching Kafka, or why it failed
 */
public record Health(State state, Optional<Unfinished> oldest, Optional<String> problem) {
    public enum State {
        /** It has not joined its group yet. */
        STARTING,
        RUNNING,
        PAUSED,
        /** A record, or a problem, has held on for longer than the listener's stall time. */
        STALLED,
        STOPPING,
        STOPPED,
        /** It stopped by itself; {@link Health#problem()} says why. */
        FAILED
    }

    /** Why a record is not done yet. */
    public enum Reason {
        QUEUED,
        RUNNING,
        UNACKNOWLEDGED,
        BACKING_OFF,
        OUTAGE,
        DEAD_LETTERING
    }

    /**
     * A record that is not done.
     *
     * @param age the time since it first started, or since it was polled if it has not started
     * @param cause its last failure
     */
    public record Unfinished(
            TopicPartition partition, long offset, Duration age, Reason reason, Optional<String> cause) {}

    /** False when the listener is stalled or has failed. */
    public boolean isHealthy() {
        return state != State.STALLED && state != State.FAILED;
    }
}
