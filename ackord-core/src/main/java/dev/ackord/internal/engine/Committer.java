package dev.ackord.internal.engine;

import dev.ackord.internal.schedule.Commit;
import dev.ackord.internal.schedule.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores commits, from the poll thread. Any exception but {@link MustRewind} means that it may simply be retried. */
interface Committer extends AutoCloseable {
    void commit(Commit commit);

    /** Adds these tasks' outputs to the transaction that the next commit ends. A failure aborts it. */
    default void send(List<Task> tasks) {}

    /** Gives up what was sent since the last commit. */
    default void abort() {}

    @Override
    default void close() {}

    /** What is in memory can no longer be trusted to match what is committed. */
    final class MustRewind extends RuntimeException {
        private static final long serialVersionUID = 1L;

        /** The task whose output Kafka refused, if that was the reason. */
        final transient @Nullable Task refused;

        final RuntimeException reason;

        MustRewind(@Nullable Task refused, RuntimeException reason) {
            super(reason);
            this.refused = refused;
            this.reason = reason;
        }
    }
}
