package dev.ackord.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ackord.internal.deadletter.ReplayMarker;
import dev.ackord.listen.Listener;
import java.time.Duration;
import java.util.Collection;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.WakeupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The only thread that touches the consumer. It runs no handler, so it keeps polling however slow they are. */
final class PollLoop implements ConsumerRebalanceListener {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final long TICK_NANOS = MILLISECONDS.toNanos(25);
    private static final long IDLE_TICK_NANOS = MILLISECONDS.toNanos(250);
    /** The longest time between polls: rebalances need them, even when no record is wanted. */
    private static final long LIVENESS_NANOS = MILLISECONDS.toNanos(100);

    private static final long LAST_COMMIT_NANOS = SECONDS.toNanos(5);
    private static final long QUICK_HANDLER_NANOS = MILLISECONDS.toNanos(1);
    /** All that the bound on redelivery lets one worker handle between two commits. */
    private static final int POLLS_PER_COMMIT = 3;

    private final ListenerSpec<?, ?> spec;
    private final Consumer<byte[], byte[]> consumer;
    private final PollBudget budget;
    private final Board board;
    private final Positions positions;
    private final CommitRunner commits;
    private final Runnable watchdog;

    private boolean pausesOutdated;
    private int lastPollSize;
    private int pollsSinceCommit;
    private long lastPollAt;
    private long lastPositionsAt;
    private volatile boolean joined;

    PollLoop(
            ListenerSpec<?, ?> spec,
            Consumer<byte[], byte[]> consumer,
            PollBudget budget,
            Board board,
            Positions positions,
            CommitRunner commits,
            Runnable watchdog) {
        this.spec = spec;
        this.consumer = consumer;
        this.budget = budget;
        this.board = board;
        this.positions = positions;
        this.commits = commits;
        this.watchdog = watchdog;
    }

    boolean hasJoined() {
        return joined;
    }

    /** Returns when the listener was asked to stop and has wound down. Throws if the consumer is of no more use. */
    void run() throws InterruptedException {
        spec.subscription().applyTo(consumer, this);
        while (!board.isStopping()) {
            try {
                step();
            } catch (RetriableException e) {
                LOG.debug("Trying again", e);
            }
        }
        windDown(true);
    }

    /** Lets running handlers end and commits what is done. Polling on lets a rebalance finish that would refuse that. */
    void windDown(boolean polling) throws InterruptedException {
        handOver(board.get((schedule, now) -> schedule.intake().assignment()), spec.drainTimeout(), polling);
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> ids) {
        joined = true;
        positions.add(ids);
        // Ends the poll that this runs in, so that the partitions start at once.
        consumer.wakeup();
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> ids) {
        board.leaveConsumer();
        // The group waits only max.poll.interval.ms for this member.
        Duration allowed = spec.consumer().maxPollInterval().dividedBy(2);
        try {
            handOver(ids, spec.drainTimeout().compareTo(allowed) < 0 ? spec.drainTimeout() : allowed, false);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } finally {
            forget(ids);
        }
    }

    /** Another member may own them already, so nothing is committed. */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> ids) {
        if (!ids.isEmpty() && !board.isStopping()) {
            LOG.warn("Group {} took {} from this member without a hand-over. Records may repeat.", spec.group(), ids);
        }
        forget(ids);
    }

    private void step() throws InterruptedException {
        pausesOutdated |= positions.update(board.now());
        watchdog.run();
        board.change((schedule, now) -> schedule.tick(now));
        if (spec.rules().transactional()) {
            commits.sendAhead();
        }
        if (hasBacklog()
                && pollsSinceCommit < POLLS_PER_COMMIT
                && board.get((schedule, now) -> schedule.pollsFirst())) {
            fetch();
            return;
        }
        if (commits.commitIfDue()) {
            pollsSinceCommit = 0;
        }
        if (board.get((schedule, now) -> schedule.wantsRecords())) {
            fetch();
        } else if (!pollForLiveness()) {
            board.restUntilRecordsAreWanted(TICK_NANOS);
        }
    }

    private void fetch() throws InterruptedException {
        if (pausesOutdated || board.get((schedule, now) -> schedule.intake().fullPartitionsChanged())) {
            positions.pauseOnly(board.get((schedule, now) -> schedule.intake().fullPartitions()));
            pausesOutdated = false;
        }
        // With a backlog there is nothing to wait for, and so no wake-up that could hit the next commit.
        poll(hasBacklog() ? 0 : board.enterConsumer(TICK_NANOS, IDLE_TICK_NANOS));
        pollsSinceCommit = Math.min(pollsSinceCommit + 1, POLLS_PER_COMMIT);
        if (lastPollSize > 0 && !hasBacklog()) {
            // Leaves this core to the worker, and saves being woken out of the next poll to commit.
            board.restWhileQuickHandlersRun(QUICK_HANDLER_NANOS);
        }
    }

    private boolean hasBacklog() {
        return lastPollSize == spec.rules().maxPollRecords();
    }

    private boolean pollForLiveness() throws InterruptedException {
        if (board.now() - lastPollAt < LIVENESS_NANOS) {
            return false;
        }
        positions.pauseAll();
        pausesOutdated = true;
        poll(0);
        return true;
    }

    private void poll(long nanos) throws InterruptedException {
        try {
            ConsumerRecords<byte[], byte[]> records = pollOnce(nanos);
            lastPollSize = records.count();
            if (lastPollSize > 0) {
                board.change((schedule, now) -> schedule.intake()
                        .admit(records, record -> ReplayMarker.isForAnotherGroup(record, spec.group()), now));
            }
            if (lastPollAt - lastPositionsAt >= IDLE_TICK_NANOS) {
                lastPositionsAt = lastPollAt;
                positions.notePositions();
            }
        } catch (OffsetOutOfRangeException e) {
            positions.recover(e);
        }
    }

    private ConsumerRecords<byte[], byte[]> pollOnce(long nanos) {
        budget.renew();
        try {
            // Rounded up: the consumer counts whole milliseconds, and would spin through the last one.
            return consumer.poll(Duration.ofMillis((nanos + 999_999) / 1_000_000));
        } catch (WakeupException | NoOffsetForPartitionException e) {
            // The second comes from a 3.9 client that looks for a position just before it reports the assignment.
            return ConsumerRecords.empty();
        } finally {
            if (nanos > 0) {
                board.leaveConsumer();
            }
            lastPollAt = board.now();
        }
    }

    private void handOver(Collection<TopicPartition> ids, Duration drainTimeout, boolean polling)
            throws InterruptedException {
        board.change((schedule, now) -> schedule.intake().drain(ids, now));
        if (!commitUntil((schedule, now) -> schedule.intake().isDrained(ids), drainTimeout.toNanos(), polling)) {
            LOG.warn("Handlers of group {} still run after {}. Their records will repeat.", spec.group(), drainTimeout);
        }
        boolean committed = commitUntil(
                (schedule, now) -> {
                    schedule.commits().request();
                    return schedule.commits().isUpToDate(ids);
                },
                LAST_COMMIT_NANOS,
                polling);
        if (!committed) {
            LOG.warn("Group {} did not accept the last commit of {}. Some records will repeat.", spec.group(), ids);
        }
    }

    /** Running handlers may be waiting for commits, so those go on. False if the time ran out. */
    private boolean commitUntil(Board.Query<Boolean> condition, long nanos, boolean polling)
            throws InterruptedException {
        long deadline = board.now() + nanos;
        while (!board.restUnless(condition, Math.min(TICK_NANOS, deadline - board.now()))) {
            if (board.now() >= deadline) {
                return false;
            }
            commits.commitIfDue();
            if (polling) {
                pollForLiveness();
            }
        }
        return true;
    }

    private void forget(Collection<TopicPartition> ids) {
        board.changeAndTellWaiters((schedule, now) -> schedule.intake().drop(ids, now));
        positions.remove(ids);
        commits.forgetFailures();
    }
}
