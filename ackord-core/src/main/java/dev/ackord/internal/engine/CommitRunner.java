package dev.ackord.internal.engine;

import dev.ackord.internal.Failures;
import dev.ackord.internal.Problems;
import dev.ackord.internal.engine.Committer.MustRewind;
import dev.ackord.internal.schedule.Commit;
import dev.ackord.internal.schedule.Failure;
import dev.ackord.internal.schedule.Schedule;
import dev.ackord.internal.schedule.Task;
import dev.ackord.listen.FailureKind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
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
    /** Quiet at first, because commits fail in every rebalance and failover. */
    private static final Problems.Kind PROBLEM = new Problems.Kind("commit", Duration.ofSeconds(10));

    private final Committer committer;
    private final Board board;
    private final Problems problems;
    private final Consumer<Set<TopicPartition>> restart;

    /** After a rewind, commits with no outputs succeed. They say nothing about the outputs that failed. */
    private boolean outputsFail;

    private boolean sentAhead;

    final AtomicLong confirmed = new AtomicLong();
    final AtomicLong failed = new AtomicLong();

    /** After a rewind, {@code restart} gets the partitions that must be read again from their commits. */
    CommitRunner(Committer committer, Board board, Problems problems, Consumer<Set<TopicPartition>> restart) {
        this.committer = committer;
        this.board = board;
        this.problems = problems;
        this.restart = restart;
    }

    /** Sends outputs while they are still in the processor's cache, and while the brokers have time for them. */
    void sendAhead() {
        abortIfVoid();
        List<Task> tasks = board.get(Schedule::takeAhead);
        try {
            if (!tasks.isEmpty()) {
                sentAhead = true;
                committer.send(tasks);
            }
        } catch (RuntimeException e) {
            onFailure(new Commit(Map.of(), tasks), e);
        }
    }

    /** Returns whether one was due. Throws only what no retry can mend. */
    boolean commitIfDue() {
        if (!board.get((schedule, now) -> schedule.commitDueAt(now) <= now)) {
            return false;
        }
        abortIfVoid();
        Commit commit = board.get((schedule, now) -> schedule.commits().begin(now));
        try {
            if (!commit.offsets().isEmpty()) {
                committer.commit(commit);
                confirmed.incrementAndGet();
            }
        } catch (RuntimeException e) {
            onFailure(commit, e);
            return true;
        }
        if (!outputsFail || hasOutputs(commit)) {
            forgetFailures();
        }
        sentAhead = false;
        board.changeAndTellWaiters((schedule, now) -> schedule.commits().confirm(commit, now));
        return true;
    }

    void forgetFailures() {
        outputsFail = false;
        problems.solved(PROBLEM);
    }

    private void abortIfVoid() {
        if (sentAhead && board.get((schedule, now) -> schedule.commits().takeAheadIsVoid())) {
            sentAhead = false;
            committer.abort();
        }
    }

    private boolean hasOutputs(Commit commit) {
        return sentAhead || !commit.staged().isEmpty();
    }

    private void onFailure(Commit commit, RuntimeException e) {
        failed.incrementAndGet();
        boolean hadOutputs = hasOutputs(commit);
        sentAhead = false;
        List<Throwable> causes = Failures.causes(e);
        board.change((schedule, now) -> {
            schedule.commits().fail(now);
            if (causes.stream().anyMatch(CommitRunner::refusesMetadata)) {
                schedule.commits().shrinkMetadataBelow(commit);
            }
        });
        if (e instanceof MustRewind rewind) {
            outputsFail |= hadOutputs;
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
        problems.report(PROBLEM, "Cannot commit, and trying again: " + causes.get(causes.size() - 1));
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
