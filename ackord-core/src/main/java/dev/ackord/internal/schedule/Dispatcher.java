package dev.ackord.internal.schedule;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.ackord.listen.SliceHandler.Form;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Hands slices to workers and takes them back. */
public final class Dispatcher {
    private static final long OVERDUE_CHECK_NANOS = MILLISECONDS.toNanos(20);

    private final Rules rules;
    private final Lanes lanes;
    private final CommitPolicy policy;
    private final Pace pace;
    private final OutageBreaker breaker;
    private final Settlement settlement;
    private final RateLimit rate;
    private final Set<Slice> running = new LinkedHashSet<>();
    private long nextOverdueCheck;
    private boolean paused;

    Dispatcher(Rules rules, Lanes lanes, CommitPolicy policy, Pace pace, OutageBreaker breaker, Settlement settlement) {
        this.rules = rules;
        this.lanes = lanes;
        this.policy = policy;
        this.pace = pace;
        this.breaker = breaker;
        this.settlement = settlement;
        this.rate = new RateLimit(rules.ratePerSecond());
    }

    /** How many workers it is worth waking. Quick slices get one, who wakes the next if work is left. */
    public int workersWanted(long now) {
        if (firstToStart(now) == null) {
            return 0;
        }
        return pace.isSlow() && !breaker.isOpen() ? Math.min(lanes.readyLanes(), freeWorkers()) : 1;
    }

    public @Nullable Slice next(long now) {
        Task first = firstToStart(now);
        if (first == null) {
            return null;
        }
        boolean routing = isUnrouted(first);
        int limit = routing ? rules.maxPollRecords() : Math.min(pace.sliceSize(), rate.largestSlice());
        if (breaker.isOpen()) {
            limit = 1;
            breaker.onProbe(now);
        }
        // One lane may fill the slice; further ones are added only up to this worker's share.
        int share = routing ? 0 : (lanes.waitingTasks() - 1) / freeWorkers() + 1;
        List<Task> tasks = new ArrayList<>(Math.min(limit, lanes.waitingTasks()));
        Task next;
        do {
            limit = lanes.take(tasks, limit);
            next = lanes.peek();
        } while (next != null
                && !isUnrouted(next)
                && tasks.size() < Math.min(Math.min(limit, share), next.sliceLimit()));
        for (Task task : tasks) {
            task.state = Task.State.RUNNING;
            task.since = now;
            task.partition.handedOut++;
        }
        if (!routing) {
            rate.spend(tasks.size(), now);
        }
        Slice slice = new Slice(tasks, routing, now);
        running.add(slice);
        return slice;
    }

    /** The worker is through: the first {@code succeeded} tasks succeeded, and the failure concerns the next ones. */
    public void finish(Slice slice, int succeeded, @Nullable Failure failure, long now) {
        running.remove(slice);
        if (!slice.routing && succeeded > 0) {
            pace.observe(succeeded, now - slice.startedAt, slice.databaseNanos);
        }
        settleUpTo(slice, succeeded, now);
        takeBackFrom(slice, failure == null ? succeeded : succeeded + failure.suspects());
        if (failure != null) {
            settlement.fail(slice.tasks.subList(succeeded, slice.end), failure, now);
        }
    }

    /** Lets the worker finish its current call and no more. */
    public void cut(Slice slice, long now) {
        if (running.contains(slice)) {
            slice.cut();
            settleUpTo(slice, slice.claimedFrom(), now);
            takeBackFrom(slice, slice.claimedTo());
        }
    }

    /** A slow record must not hold the rest of its slice. */
    void cutOverdue(long now) {
        if (now < nextOverdueCheck) {
            return;
        }
        nextOverdueCheck = now + OVERDUE_CHECK_NANOS;
        for (Slice slice : running) {
            // A batch is one call, and a cut would only undo the search for its guilty record.
            boolean oneByOne = slice.routing || rules.form() == Form.RECORD;
            if (oneByOne
                    && slice.end - slice.settled > 1
                    && now - slice.startedAt >= pace.overdueNanos()
                    && slice.claimedTo() > 0) {
                cut(slice, now);
            }
        }
    }

    public void setPaused(boolean paused, long now) {
        this.paused = paused;
        if (paused) {
            cutAll(now);
        }
    }

    public void pause(TopicPartition partition, long now) {
        lanes.pause(partition);
        cutAll(now);
    }

    public void resume(TopicPartition partition) {
        lanes.resume(partition);
    }

    public boolean isPaused() {
        return paused;
    }

    boolean isPausedInAnyPart() {
        return paused || lanes.hasPausedPartitions();
    }

    void cutAll(long now) {
        running.forEach(slice -> cut(slice, now));
    }

    Collection<Slice> running() {
        return running;
    }

    public boolean isIdle(long now) {
        return running.isEmpty() && firstToStart(now) == null;
    }

    /** Whether workers stand idle for want of tasks that may run, or soon will. */
    boolean wantsRecords() {
        if (paused) {
            return false;
        }
        boolean starved = running.size() < rules.concurrency() && lanes.readyLanes() == 0;
        // Few workers ever run a quick handler at once, and records that wait for the others only leave the cache.
        long workers = pace.isQuick() ? Math.min(rules.concurrency(), running.size() + 1) : rules.concurrency();
        long lookAhead = 2 * Math.max(rules.maxPollRecords(), workers * pace.sliceSize());
        return starved || (!rules.atMostOnce() && lanes.waitingTasks() < lookAhead);
    }

    /** The next moment at which time alone could let a slice start. */
    long nextTimer(long now) {
        long gate = Math.max(rate.freeAt(), breaker.freeAt());
        if (gate > now && lanes.waitingTasks() > 0) {
            return gate;
        }
        return lanes.nextWake() > now ? lanes.nextWake() : Schedule.NEVER;
    }

    private @Nullable Task firstToStart(long now) {
        // At most once, what is buffered is committed already, so a pause only stops the polling.
        if ((paused && !rules.atMostOnce()) || freeWorkers() <= 0 || now < rate.freeAt() || now < breaker.freeAt()) {
            return null;
        }
        // Probes try untried lanes first, so that records which always look like an outage cannot use them all.
        return lanes.peek(now, breaker.isOpen());
    }

    private int freeWorkers() {
        return policy.freeWorkers(running.size());
    }

    private void settleUpTo(Slice slice, int index, long now) {
        if (index > slice.settled) {
            breaker.onSuccess();
        }
        for (; slice.settled < index; slice.settled++) {
            Task task = slice.tasks.get(slice.settled);
            if (slice.routing) {
                settlement.route(task);
            } else {
                settlement.succeed(task, now);
            }
        }
    }

    private void takeBackFrom(Slice slice, int index) {
        while (slice.end > index) {
            settlement.takeBack(slice.tasks.get(--slice.end));
        }
    }

    private static boolean isUnrouted(Task task) {
        return task.lane.key == Lanes.UNROUTED;
    }
}
