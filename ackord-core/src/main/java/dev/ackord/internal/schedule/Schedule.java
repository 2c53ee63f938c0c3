package dev.ackord.internal.schedule;

import dev.ackord.listen.FailureKind;
import dev.ackord.listen.Health.Reason;
import dev.ackord.listen.Health.Unfinished;
import dev.ackord.listen.ListenerStats;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/**
 * All of one listener's decisions. Records flow one way through its parts:
 *
 * <pre>intake -> lanes -> dispatcher -> (a worker) -> settlement -> commits</pre>
 *
 * Times are nanoseconds since the listener started, and always come from the caller.
 */
public final class Schedule {
    public static final long NEVER = Long.MAX_VALUE;

    /** An open transaction holds up readers, and times out. */
    private static final long LONGEST_AHEAD_NANOS = Duration.ofSeconds(1).toNanos();

    private final Map<TopicPartition, Partition> partitions = new LinkedHashMap<>();
    private final Rules rules;
    private final Buffer buffer;
    private final CommitPolicy policy;
    private final Pace pace;
    private final Commits commits;
    private final Settlement settlement;
    private final Dispatcher dispatcher;
    private final Intake intake;

    /** The writer must not block, and answers each task with {@link Settlement#deadLettered}. */
    public Schedule(Rules rules, RetryPolicy retryPolicy, Consumer<Task> deadLetterWriter) {
        this.rules = rules;
        Lanes lanes = new Lanes();
        OutageBreaker breaker = new OutageBreaker();
        pace = new Pace(rules);
        buffer = new Buffer(rules, pace);
        policy = new CommitPolicy(rules);
        commits = new Commits(rules, partitions.values(), policy, buffer, lanes, pace);
        settlement = new Settlement(rules, retryPolicy, buffer, lanes, policy, commits, breaker, deadLetterWriter);
        dispatcher = new Dispatcher(rules, lanes, policy, pace, breaker, settlement);
        intake = new Intake(rules, partitions, buffer, lanes, policy, commits, dispatcher);
    }

    public Intake intake() {
        return intake;
    }

    public Dispatcher dispatcher() {
        return dispatcher;
    }

    public Settlement settlement() {
        return settlement;
    }

    public Commits commits() {
        return commits;
    }

    /** To be called every few dozen milliseconds while the schedule is not empty. */
    public void tick(long now) {
        dispatcher.cutOverdue(now);
        commits.reportStuck(now);
    }

    public boolean wantsRecords() {
        // At most once, what is polled is lost in a crash; so nothing is polled while a commit is outstanding.
        return !buffer.isFull() && dispatcher.wantsRecords() && !(rules.atMostOnce() && commits.hasWaitingTasks());
    }

    /** Whether a poll that costs no wait should go before a due commit, which then covers more. */
    public boolean pollsFirst() {
        return !rules.commitsEachRecord() && !rules.atMostOnce() && wantsRecords();
    }

    public boolean hasQuickHandler() {
        return pace.isQuick();
    }

    public boolean isEmpty() {
        return buffer.total.records == 0;
    }

    public long commitDueAt(long now) {
        boolean idle = dispatcher.isIdle(now);
        // A pause may last for hours, and its poll will not end before it does.
        return idle && dispatcher.isPausedInAnyPart()
                ? policy.dueRegardlessOfMode()
                : policy.dueAt(idle, !pace.isSlow());
    }

    /** Tasks whose outputs may go into the transaction now, in this order, ahead of the commit that will cover them. */
    public List<Task> takeAhead(long now) {
        // Not by idleness, which a trickle of records puts off for ever.
        return policy.dueAt(false, !pace.isSlow()) <= now + LONGEST_AHEAD_NANOS ? commits.takeAhead() : List.of();
    }

    /** The next moment at which a commit is due or a slice could start, if nothing else happens first. */
    public long nextDeadline(long now) {
        return Math.min(commitDueAt(now), dispatcher.nextTimer(now));
    }

    /** The task that has been unfinished longest. One that has started counts before any that merely queues. */
    public Optional<Unfinished> oldest(long now) {
        Stream<Task> lowest =
                partitions.values().stream().flatMap(partition -> Stream.ofNullable(partition.tracker.firstUnstaged()));
        Stream<Task> running = dispatcher.running().stream()
                .flatMap(slice ->
                        slice.tasks.subList(slice.settled, slice.end).stream().limit(1));
        return Stream.concat(lowest, running)
                .min(Comparator.comparing((Task task) -> task.state == Task.State.QUEUED)
                        .thenComparingLong(Task::waitingSince))
                .map(task -> new Unfinished(
                        task.partition.id,
                        task.offset(),
                        Duration.ofNanos(now - task.waitingSince()),
                        reason(task),
                        Optional.ofNullable(task.failure()).map(Failure::summary)));
    }

    /** The schedule's own counts, joined with those that only the poll loop knows. */
    public ListenerStats stats(long confirmedCommits, long failedCommits, long missedOffsets, long unpolled) {
        return new ListenerStats(
                settlement.handled,
                settlement.retries,
                settlement.deadLetters,
                confirmedCommits,
                failedCommits,
                missedOffsets,
                buffer.total.records,
                buffer.total.bytes,
                unpolled + buffer.total.records);
    }

    private static Reason reason(Task task) {
        Failure failure = task.failure();
        return switch (task.state) {
            case QUEUED -> Reason.QUEUED;
            case RUNNING, NACKED, STAGED, DONE -> Reason.RUNNING;
            case UNACKNOWLEDGED -> Reason.UNACKNOWLEDGED;
            case DEAD_LETTERING -> Reason.DEAD_LETTERING;
            case RETRYING ->
                failure != null && failure.kind() == FailureKind.OUTAGE ? Reason.OUTAGE : Reason.BACKING_OFF;
        };
    }
}
