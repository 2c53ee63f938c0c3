package dev.ackord.internal.engine;

import dev.ackord.internal.Failures;
import dev.ackord.internal.engine.Committer.MustRewind;
import dev.ackord.internal.schedule.Commit;
import dev.ackord.internal.schedule.Failure;
import dev.ackord.internal.schedule.Task;
import dev.ackord.listen.FailureKind;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.OffsetMetadataTooLarge;
import org.apache.kafka.common.protocol.Errors;

/** Runs the commits that are due, on the poll thread, and tells the schedule how each one ended. */
final class CommitRunner {
    private final Committer committer;
    private final Board board;
    private final Problems problems;
    private final Consumer<Set<TopicPartition>> restart;

    /** After a rewind, commits with no outputs succeed. They say nothing about the outputs that failed. */
    private boolean outputsFail;

    final AtomicLong confirmed = new AtomicLong();
    final AtomicLong failed = new AtomicLong();

    /** After a rewind, {@code restart} gets the partitions that must be read again from their commits. */
    CommitRunner(Committer committer, Board board, Problems problems, Consumer<Set<TopicPartition>> restart) {
        this.committer = committer;
        this.board = board;
        this.problems = problems;
        this.restart = restart;
    }

    /** Throws only what no retry can mend. */
    void commitIfDue() {
        if (!board.get((schedule, now) -> schedule.commitDueAt(now) <= now)) {
            return;
        }
        Commit commit = board.get((schedule, now) -> schedule.commits().begin(now));
        try {
            if (!commit.offsets().isEmpty()) {
                committer.commit(commit);
                confirmed.incrementAndGet();
            }
        } catch (RuntimeException e) {
            onFailure(commit, e);
            return;
        }
        if (!outputsFail || !commit.staged().isEmpty()) {
            forgetFailures();
        }
        board.changeAndTellWaiters((schedule, now) -> schedule.commits().confirm(commit));
    }

    void forgetFailures() {
        outputsFail = false;
        problems.solved(Problems.Kind.COMMIT);
    }

    private void onFailure(Commit commit, RuntimeException e) {
        failed.incrementAndGet();
        List<Throwable> causes = Failures.causes(e);
        board.change((schedule, now) -> {
            schedule.commits().fail(now);
            if (causes.stream().anyMatch(CommitRunner::refusesMetadata)) {
                schedule.commits().shrinkMetadataBelow(commit);
            }
        });
        if (e instanceof MustRewind rewind) {
            outputsFail |= !commit.staged().isEmpty();
            restart.accept(board.get((schedule, now) -> {
                Task refused = rewind.refused;
                if (refused != null) {
                    schedule.settlement().refuseOutputs(refused, refusal(rewind.reason), now);
                }
                return schedule.intake().rewind(now);
            }));
        }
        if (causes.stream().anyMatch(CommitRunner::isFatal)) {
            throw e;
        }
        problems.report(Problems.Kind.COMMIT, "Cannot commit, and trying again: " + causes.get(causes.size() - 1));
    }

    private static Failure refusal(RuntimeException reason) {
        return new Failure(FailureKind.RETRY, Failure.Stage.HANDLER, reason, 1, "Kafka refused an output: " + reason);
    }

    /** A transactional producer passes on the error's text, but not its type. */
    private static boolean refusesMetadata(Throwable cause) {
        return cause instanceof OffsetMetadataTooLarge
                || String.valueOf(cause.getMessage()).endsWith(Errors.OFFSET_METADATA_TOO_LARGE.message());
    }

    private static boolean isFatal(Throwable cause) {
        return cause instanceof AuthenticationException
                || cause instanceof AuthorizationException
                || cause instanceof FencedInstanceIdException
                || cause instanceof ConfigException;
    }
}
