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
    private long position;
    private int lastEpoch;
    /** One past the highest record that is done or staged. */
    private long doneEnd;

    private DoneSet inherited;
    private final int inheritedEpoch;

    OffsetTracker(Checkpoint start) {
        position = start.offset();
        lastEpoch = start.offsetEpoch();
        inherited = start.done();
        inheritedEpoch = start.doneEpoch();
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
    }

    /** Makes sure that checkpoints look as far as this offset. */
    void noteDone(long offset) {
        doneEnd = Math.max(doneEnd, offset + 1);
    }

    void finish(Task task) {
        noteDone(task.offset());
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
        Task task = first;
        while (task != null && task.state == Task.State.STAGED) {
            task = task.above;
        }
        return task;
    }

    /** Staged tasks below the first unstaged one always count as done; the others only if asked. */
    Checkpoint checkpoint(boolean withAllStaged) {
        Task base = firstUnstaged();
        DoneSet.Builder done = new DoneSet.Builder();
        for (Task task = base; task != null && task.offset() < doneEnd; task = task.above) {
            boolean counts = withAllStaged && task.state == Task.State.STAGED;
            done.add(counts ? task.offset() : task.offset() + 1, task.above == null ? position : task.above.offset());
        }
        long offset = base == null ? inherited.firstAbsentFrom(position) : base.offset();
        for (int range = 0; range < inherited.ranges(); range++) {
            done.add(Math.max(inherited.start(range), Math.max(position, offset)), inherited.end(range));
        }
        int doneEpoch = inherited.ranges() == 0 ? lastEpoch : inheritedEpoch;
        int offsetEpoch = base != null ? base.epoch() : offset == position ? lastEpoch : Checkpoint.NO_EPOCH;
        return new Checkpoint(offset, offsetEpoch, done.build(), doneEpoch);
    }
}
