package dev.ackord.internal.schedule;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Tasks that one worker handles in order. The worker claims each stretch before it starts on it, with no lock. That
 * lets the dispatcher cut the slice at any moment: it counts what is done and takes back what was not claimed.
 */
public final class Slice {
    private static final long CUT = Long.MIN_VALUE;

    final List<Task> tasks;
    final boolean routing;
    final long startedAt;
    /** Tasks before this index have been settled. */
    int settled;
    /** Tasks from this index on have been taken back. */
    int end;

    long databaseNanos;

    /** The start and the end of the claimed stretch, and the cut bit. */
    private final AtomicLong claim = new AtomicLong();

    Slice(List<Task> tasks, boolean routing, long startedAt) {
        this.tasks = tasks;
        this.routing = routing;
        this.startedAt = startedAt;
        this.end = tasks.size();
    }

    public List<Task> tasks() {
        return tasks;
    }

    /** Whether the worker is to compute the tasks' ordering keys rather than handle them. */
    public boolean isRouting() {
        return routing;
    }

    /** Says that all before {@code from} have succeeded, and asks to run up to {@code to}. False after a cut. */
    public boolean claim(int from, int to) {
        long last = claim.get();
        return last >= 0 && claim.compareAndSet(last, (long) from << Integer.SIZE | to);
    }

    /** For the worker that holds the slice. */
    public void addDatabaseTime(long nanos) {
        databaseNanos += nanos;
    }

    void cut() {
        claim.updateAndGet(last -> last | CUT);
    }

    int claimedFrom() {
        return (int) ((claim.get() & ~CUT) >>> Integer.SIZE);
    }

    int claimedTo() {
        return (int) claim.get();
    }
}
