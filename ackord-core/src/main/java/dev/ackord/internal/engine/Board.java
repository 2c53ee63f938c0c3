package dev.ackord.internal.engine;

import dev.ackord.internal.schedule.Schedule;
import dev.ackord.internal.schedule.Slice;
import dev.ackord.internal.schedule.Task;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The one lock around the schedule, and all waiting on it. Workers fetch their own next slice, so they never depend on
 * the poll thread; and whoever changes the schedule wakes those who now have something to do.
 */
final class Board {
    @FunctionalInterface
    interface Query<T> {
        T apply(Schedule schedule, long now);
    }

    @FunctionalInterface
    interface Change {
        void apply(Schedule schedule, long now);
    }

    /** Where the poll thread sleeps. */
    private enum Rest {
        NONE,
        IN_CONSUMER,
        UNTIL_RECORDS_ARE_WANTED,
        UNTIL_IDLE,
        UNTIL_ANY_CHANGE
    }

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition workReady = lock.newCondition();
    private final Condition pollerNeeded = lock.newCondition();
    private final Condition commitEnded = lock.newCondition();
    private final long origin = System.nanoTime();
    private final Schedule schedule;
    private final int concurrency;
    private final Runnable startWorker;
    private final Runnable wakeConsumer;

    private int workers;
    /** Workers that were signalled or started, and have not yet looked for a slice. */
    private int wakingWorkers;

    private Rest rest = Rest.NONE;
    private long restUntil;
    private boolean closed;

    private volatile boolean stopping;
    private volatile @Nullable Throwable failure;

    Board(Schedule schedule, int concurrency, Runnable startWorker, Runnable wakeConsumer) {
        this.schedule = schedule;
        this.concurrency = concurrency;
        this.startWorker = startWorker;
        this.wakeConsumer = wakeConsumer;
    }

    long now() {
        return System.nanoTime() - origin;
    }

    <T> T get(Query<T> query) {
        lock.lock();
        try {
            return query.apply(schedule, now());
        } finally {
            lock.unlock();
        }
    }

    void change(Change change) {
        lock.lock();
        try {
            long now = now();
            change.apply(schedule, now);
            wakeWhoIsNeeded(now);
        } finally {
            lock.unlock();
        }
    }

    /** As {@link #change}, for the end of a commit or of an assignment. */
    void changeAndTellWaiters(Change change) {
        change((schedule, now) -> {
            change.apply(schedule, now);
            commitEnded.signalAll();
        });
    }

    /** Takes a worker's report, if it has one, and waits for its next slice. Null once the board is closed. */
    @Nullable
    Slice exchange(@Nullable Outcome report) {
        lock.lock();
        try {
            long now = now();
            if (report == null) {
                wakingWorkers = Math.max(0, wakingWorkers - 1);
            } else {
                schedule.dispatcher().finish(report.slice(), report.succeeded(), report.failure(), now);
            }
            while (!closed) {
                Slice slice = schedule.dispatcher().next(now);
                wakeWhoIsNeeded(now);
                if (slice != null) {
                    return slice;
                }
                workReady.awaitUninterruptibly();
                wakingWorkers = Math.max(0, wakingWorkers - 1);
                now = now();
            }
            return null;
        } finally {
            lock.unlock();
        }
    }

    /** Waits for the commit of that number to be confirmed. False if the task's assignment ends first. */
    boolean awaitCommit(Task task, long commitNumber) {
        lock.lock();
        try {
            while (!schedule.commits().isConfirmed(task, commitNumber)) {
                if (task.isStale()) {
                    return false;
                }
                commitEnded.awaitUninterruptibly();
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Returns how long the poll thread may now block in the consumer. It is woken if it is needed sooner. */
    long enterConsumer(long nanos, long nanosIfEmpty) {
        return get((schedule, now) -> beginRest(Rest.IN_CONSUMER, schedule.isEmpty() ? nanosIfEmpty : nanos, now));
    }

    void leaveConsumer() {
        change((schedule, now) -> rest = Rest.NONE);
    }

    void restUntilRecordsAreWanted(long nanos) throws InterruptedException {
        restUnless((schedule, now) -> false, Rest.UNTIL_RECORDS_ARE_WANTED, nanos);
    }

    void restWhileQuickHandlersRun(long nanos) throws InterruptedException {
        restUnless((schedule, now) -> !schedule.hasQuickHandler(), Rest.UNTIL_IDLE, nanos);
    }

    /** Unless the condition holds, sleeps until something changes. Returns whether it held. */
    boolean restUnless(Query<Boolean> condition, long nanos) throws InterruptedException {
        return restUnless(condition, Rest.UNTIL_ANY_CHANGE, nanos);
    }

    /** Asks the poll thread to wind down. No new record starts from here on. */
    void stop(@Nullable Throwable cause) {
        change((schedule, now) -> {
            failure = failure == null ? cause : failure;
            stopping = true;
            schedule.intake().drain(schedule.intake().assignment(), now);
            wakePoller();
        });
    }

    boolean isStopping() {
        return stopping;
    }

    @Nullable
    Throwable failure() {
        return failure;
    }

    /** Ends all assignments and lets the workers go. */
    void close() {
        changeAndTellWaiters((schedule, now) -> {
            closed = true;
            rest = Rest.NONE;
            schedule.intake().drop(schedule.intake().assignment(), now);
            workReady.signalAll();
        });
    }

    private boolean restUnless(Query<Boolean> condition, Rest where, long nanos) throws InterruptedException {
        lock.lock();
        try {
            long now = now();
            if (condition.apply(schedule, now)) {
                return true;
            }
            long left = beginRest(where, nanos, now);
            while (left > 0 && rest != Rest.NONE) {
                left = pollerNeeded.awaitNanos(left);
            }
            return false;
        } finally {
            rest = Rest.NONE;
            lock.unlock();
        }
    }

    private long beginRest(Rest where, long nanos, long now) {
        wakeWorkers(now);
        restUntil = Math.min(now + nanos, schedule.nextDeadline(now));
        if (restUntil <= now || hasWorkForPoller(where, now)) {
            return 0;
        }
        rest = where;
        return restUntil - now;
    }

    private void wakeWhoIsNeeded(long now) {
        wakeWorkers(now);
        if (rest == Rest.UNTIL_ANY_CHANGE
                || (rest != Rest.NONE && (hasWorkForPoller(rest, now) || schedule.nextDeadline(now) < restUntil))) {
            wakePoller();
        }
    }

    private boolean hasWorkForPoller(Rest where, long now) {
        return switch (where) {
            case IN_CONSUMER -> schedule.intake().fullPartitionsChanged();
            case UNTIL_RECORDS_ARE_WANTED -> schedule.wantsRecords();
            case UNTIL_IDLE -> schedule.dispatcher().isIdle(now);
            case NONE, UNTIL_ANY_CHANGE -> false;
        };
    }

    private void wakePoller() {
        if (rest == Rest.IN_CONSUMER) {
            wakeConsumer.run();
        }
        rest = Rest.NONE;
        pollerNeeded.signal();
    }

    private void wakeWorkers(long now) {
        int wanted = closed ? 0 : schedule.dispatcher().workersWanted(now);
        for (; wakingWorkers < wanted; wakingWorkers++) {
            if (lock.hasWaiters(workReady)) {
                workReady.signal();
            } else if (workers < concurrency) {
                workers++;
                startWorker.run();
            } else {
                return;
            }
        }
    }
}
