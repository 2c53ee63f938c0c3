package dev.ackord.internal.schedule;

import dev.ackord.internal.offsets.Checkpoint;
import dev.ackord.internal.offsets.DoneSet;
import org.jspecify.annotations.Nullable;

/**
 * The unfinished records of one partition, linked in offset order. Every other offset below the read position is done
 * or holds no record, so gaps need no arithmetic and a stuck record costs no memory for those that pass it.
 */
final class OffsetTracker {
    private @Nullable Task first;
    private @Nullable Task last;
    private @Nullable Task firstUnstaged;
    private long position;
    private int lastEpoch;
    /** One past the highest record that is done. A done-set ends there, so that reading on never makes it longer. */
    private long doneEnd;

    private long stagedEnd;

    private DoneSet inherited;
    private final int inheritedEpoch;

    OffsetTracker(Checkpoint start) {
        position = start.offset();
        lastEpoch = start.offsetEpoch();
        inherited = start.done();
        inheritedEpoch = start.doneEpoch();
        doneEnd = inherited.end();
    }

    /** Moves past a polled record, and says whether an earlier owner has done it. */
    boolean read(long offset, int epoch) {
        position = offset + 1;
        lastEpoch = epoch;
        // A later epoch inside the inherited range means that the log was truncated, and these are new records.
        if (offset >= inherited.end() || epoch > inheritedEpoch) {
            inherited = DoneSet.EMPTY;
            return false;
        }
        return inherited.contains(offset);
    }

    /** Moves past offsets that hold no record, and says whether there were any. */
    boolean advanceTo(long offset) {
        boolean moved = offset > position;
        position = Math.max(position, offset);
        return moved;
    }

    void open(Task task) {
        task.below = last;
        if (last == null) {
            first = task;
        } else {
            last.above = task;
        }
        last = task;
        if (firstUnstaged == null) {
            firstUnstaged = task;
        }
    }

    void stage(Task task) {
        stagedEnd = Math.max(stagedEnd, task.offset() + 1);
        pass(task);
    }

    void finish(Task task) {
        pass(task);
        doneEnd = Math.max(doneEnd, task.offset() + 1);
        if (task.below == null) {
            first = task.above;
        } else {
            task.below.above = task.above;
        }
        if (task.above == null) {
            last = task.below;
        } else {
            task.above.below = task.below;
        }
        task.below = null;
        task.above = null;
    }

    /** The lowest task that is not finished, staged ones included. */
    @Nullable
    Task first() {
        return first;
    }

    @Nullable
    Task firstUnstaged() {
        return firstUnstaged;
    }

    /** Staged tasks below the first unstaged one always count as done; the others only if asked. */
    Checkpoint checkpoint(boolean withAllStaged) {
        Task base = firstUnstaged();
        DoneSet.Builder done = new DoneSet.Builder();
        long end = withAllStaged ? Math.max(doneEnd, stagedEnd) : doneEnd;
        for (Task task = base; task != null && task.offset() < end; task = task.above) {
            boolean counts = withAllStaged && task.state == Task.State.STAGED;
            done.add(
                    counts ? task.offset() : task.offset() + 1,
                    Math.min(end, task.above == null ? position : task.above.offset()));
        }
        long offset = base == null ? inherited.firstAbsentFrom(position) : base.offset();
        for (int range = 0; range < inherited.ranges(); range++) {
            done.add(Math.max(inherited.start(range), Math.max(position, offset)), inherited.end(range));
        }
        int doneEpoch = inherited.ranges() == 0 ? lastEpoch : inheritedEpoch;
        int offsetEpoch = base != null ? base.epoch() : offset == position ? lastEpoch : Checkpoint.NO_EPOCH;
        return new Checkpoint(offset, offsetEpoch, done.build(), doneEpoch);
    }

    private void pass(Task task) {
        if (task == firstUnstaged) {
            Task next = task.above;
            while (next != null && next.state == Task.State.STAGED) {
                next = next.above;
            }
            firstUnstaged = next;
        }
    }
}
