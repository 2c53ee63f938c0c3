package dev.ackord.internal.engine;

import dev.ackord.internal.Clients;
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
import org.jspecify.annotations.Nullable;

/** Runs the commits that are due, on the poll thread, and tells the schedule how each one ended. */
final class CommitRunner {
    private final Committer committer;
    private final Board board;
    private final Problems problems;
    private final Consumer<Set<TopicPartition>> restart;

    /** After a rewind, commits with no outputs succeed. They say nothing about the outputs that failed. */
    private boolean outputsFail;

    private @Nullable Runnable sent;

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
        Commit commit = beginIfDue();
        if (commit != null) {
            end(commit, () -> committer.commit(commit));
        }
    }

    /** As {@link #commitIfDue}, but leaves it to {@link #awaitSent} to learn the outcome. */
    void sendIfDue() {
        Commit commit = beginIfDue();
        if (commit == null) {
            return;
        }
        try {
            Runnable outcome = committer.send(commit);
            sent = () -> end(commit, outcome);
        } catch (RuntimeException e) {
            onFailure(commit, e);
        }
    }

    /** Must come before any assignment ends. */
    void awaitSent() {
        Runnable ending = sent;
        sent = null;
        if (ending != null) {
            ending.run();
        }
    }

    private @Nullable Commit beginIfDue() {
        awaitSent();
        if (!board.get((schedule, now) -> schedule.commitDueAt(now) <= now)) {
            return null;
        }
        return board.get((schedule, now) -> schedule.commits().begin(now));
    }

    private void end(Commit commit, Runnable outcome) {
        try {
            if (!commit.offsets().isEmpty()) {
                outcome.run();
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
        List<Throwable> causes = Clients.causes(e);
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
