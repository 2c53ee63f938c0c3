package dev.ackord.internal.schedule;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ackord.internal.offsets.Checkpoint;
import dev.ackord.internal.offsets.CommitMetadata;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Builds commits, one at a time, and acts on their outcomes. Assignments do not change while one is under way. */
public final class Commits {
    /** The brokers' default for {@code offset.metadata.max.bytes}. */
    private static final int DEFAULT_METADATA_LIMIT = 4096;

    private static final int MANY_RANGES = 100;
    private static final int STUCK_SECONDS = 15;
    private static final long STUCK_REPORT_NANOS = SECONDS.toNanos(5);

    private final Rules rules;
    private final Collection<Partition> partitions;
    private final CommitPolicy policy;
    private final Buffer buffer;
    private final Lanes lanes;
    private final Pace pace;

    /** The partitions of the commit under way, each with the size of its done-set. */
    private final Map<Partition, Integer> underWay = new LinkedHashMap<>();
    /** Tasks that a commit sets free: to start (at most once), or to let the next of their lane start. */
    private final List<Task> waiting = new ArrayList<>();

    private int waitingCovered;
    private int metadataLimit = DEFAULT_METADATA_LIMIT;
    private long begun;
    private long nextStuckReport;
    private int newlyStaged;
    private boolean aheadIsVoid;

    Commits(Rules rules, Collection<Partition> partitions, CommitPolicy policy, Buffer buffer, Lanes lanes, Pace pace) {
        this.rules = rules;
        this.partitions = partitions;
        this.policy = policy;
        this.buffer = buffer;
        this.lanes = lanes;
        this.pace = pace;
    }

    /** Makes a commit due, whatever the ack mode. */
    public void request() {
        policy.request();
    }

    public boolean isUpToDate(Collection<TopicPartition> ids) {
        return partitions.stream().noneMatch(partition -> partition.dirty && ids.contains(partition.id));
    }

    boolean hasWaitingTasks() {
        return !waiting.isEmpty();
    }

    public Commit begin(long now) {
        Commit commit = new Commit(new LinkedHashMap<>(), new ArrayList<>());
        for (Partition partition : partitions) {
            if (partition.dirty) {
                partition.dirty = false;
                include(partition, commit.offsets(), commit.staged(), now);
            }
        }
        begun++;
        waitingCovered = waiting.size();
        policy.onBegin(now);
        return commit;
    }

    public void confirm(Commit commit, long now) {
        commit.staged().forEach(this::finish);
        underWay.forEach((partition, runCharacters) -> {
            partition.ahead.forEach(this::finish);
            partition.ahead.clear();
            partition.confirmedCommit = begun;
            partition.storedRunCharacters = runCharacters;
            partition.staged.removeIf(task -> task.state == Task.State.DONE);
        });
        underWay.clear();
        List<Task> covered = waiting.subList(0, waitingCovered);
        covered.forEach(this::setFree);
        covered.clear();
        policy.onConfirmed(now);
    }

    /** The commit was refused, or its outcome is unknown. The next one carries the then current state. */
    public void fail(long now) {
        underWay.keySet().forEach(partition -> partition.dirty = true);
        underWay.clear();
        recallAhead();
        policy.onFailed(now);
    }

    /** Whether the open transaction holds outputs that no commit will cover, and so must be aborted. Says so once. */
    public boolean takeAheadIsVoid() {
        boolean isVoid = aheadIsVoid;
        aheadIsVoid = false;
        return isVoid;
    }

    /** The broker refused this commit's metadata as too long. */
    public void shrinkMetadataBelow(Commit refused) {
        int longest = refused.offsets().values().stream()
                .mapToInt(offset -> offset.metadata().length())
                .max()
                .orElse(0);
        metadataLimit = Math.min(metadataLimit, Integer.highestOneBit(Math.max(0, longest - 1)));
    }

    /** The number of the next commit to begin, which covers all that is done now. */
    public long nextNumber() {
        return begun + 1;
    }

    public boolean isConfirmed(Task task, long commitNumber) {
        return task.partition.confirmedCommit >= commitNumber;
    }

    /** A stuck record makes no commit due by itself, yet only a commit can show it to {@code ackord lag}. */
    void reportStuck(long now) {
        if (now < nextStuckReport) {
            return;
        }
        nextStuckReport = now + STUCK_REPORT_NANOS;
        for (Partition partition : partitions) {
            if (waitedSeconds(partition, now) >= STUCK_SECONDS) {
                partition.dirty = true;
                policy.request();
            }
        }
    }

    void stage(Task task) {
        task.partition.staged.add(task);
        newlyStaged++;
    }

    /** Every later commit covers the tasks below the first unfinished one, whatever fits its metadata. */
    List<Task> takeAhead() {
        if (newlyStaged < rules.maxPollRecords()) {
            return List.of();
        }
        newlyStaged = 0;
        List<Task> taken = new ArrayList<>();
        for (Partition partition : partitions) {
            Task unfinished = partition.tracker.firstUnstaged();
            long end = unfinished == null ? Long.MAX_VALUE : unfinished.offset();
            int from = taken.size();
            partition.staged.removeIf(task -> task.offset() < end && taken.add(task));
            partition.ahead.addAll(taken.subList(from, taken.size()));
        }
        return taken;
    }

    void holdUntilCommitted(Task task) {
        waiting.add(task);
    }

    void adopt(Partition partition, Checkpoint start) {
        partition.storedRunCharacters = metadata(partition, start, 0).runCharacters();
    }

    void drop(Partition partition) {
        if (!partition.ahead.isEmpty()) {
            aheadIsVoid = true;
            recallAhead();
        }
        waiting.removeIf(task -> {
            boolean dropped = task.partition == partition;
            if (dropped && !rules.atMostOnce()) {
                lanes.release(task.lane);
            }
            return dropped;
        });
    }

    private void recallAhead() {
        for (Partition partition : partitions) {
            partition.staged.addAll(0, partition.ahead);
            partition.ahead.clear();
        }
    }

    private void finish(Task task) {
        task.state = Task.State.DONE;
        task.partition.tracker.finish(task);
        buffer.unpark(task);
        buffer.remove(task);
    }

    private void setFree(Task task) {
        if (rules.atMostOnce()) {
            lanes.add(task, Intake.laneKey(rules, task));
        } else {
            lanes.release(task.lane);
        }
    }

    private void include(
            Partition partition, Map<TopicPartition, OffsetAndMetadata> offsets, List<Task> staged, long now) {
        Checkpoint checkpoint = partition.tracker.checkpoint(true);
        CommitMetadata metadata = metadata(partition, checkpoint, waitedSeconds(partition, now));
        partition.scattered = checkpoint.done().ranges() > MANY_RANGES;
        int room = metadataLimit - CommitMetadata.MAX_OVERHEAD;
        if (rules.transactional()) {
            // To drop a record whose outputs are out would duplicate them. So the stored done-set must always fit, and
            // when it cannot take in all staged records, only those below the first unfinished one go out.
            boolean all = metadata.fits(Math.max(0, room));
            if (!all) {
                metadata = metadata(partition, partition.tracker.checkpoint(false), metadata.waitedSeconds());
                room = partition.storedRunCharacters > 0 ? partition.storedRunCharacters : Math.min(room, 0);
            }
            for (Task task : partition.staged) {
                if (all || task.offset() < checkpoint.offset()) {
                    staged.add(task);
                }
            }
        }
        offsets.put(
                partition.id,
                new OffsetAndMetadata(
                        checkpoint.offset(),
                        checkpoint.offsetEpochIfKnown(),
                        room < 0 ? "" : rules.transactional() ? metadata.encodePadded(room) : metadata.encode(room)));
        underWay.put(partition, rules.transactional() ? Math.min(room, metadata.runCharacters()) : 0);
    }

    private CommitMetadata metadata(Partition partition, Checkpoint checkpoint, int waitedSeconds) {
        return new CommitMetadata(
                checkpoint.offset(),
                checkpoint.done(),
                checkpoint.doneEpoch(),
                partition.firstPartitionCount,
                pace.recordMicros(),
                pace.databaseMicros(),
                waitedSeconds,
                partition.topic);
    }

    private static int waitedSeconds(Partition partition, long now) {
        Task first = partition.tracker.firstUnstaged();
        return first == null || first.state == Task.State.QUEUED
                ? 0
                : (int) NANOSECONDS.toSeconds(now - first.waitingSince());
    }
}
