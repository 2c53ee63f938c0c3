package dev.ackord.internal.schedule;

import dev.ackord.internal.offsets.Checkpoint;
import dev.ackord.internal.offsets.TopicMark;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Follows the assignment, and turns polled records into tasks. */
public final class Intake {
    private final Rules rules;
    private final Map<TopicPartition, Partition> partitions;
    private final Buffer buffer;
    private final Lanes lanes;
    private final CommitPolicy policy;
    private final Commits commits;
    private final Dispatcher dispatcher;
    private final Map<TopicPartition, Map<Long, Trouble>> carried = new HashMap<>();
    private long sequence;

    Intake(
            Rules rules,
            Map<TopicPartition, Partition> partitions,
            Buffer buffer,
            Lanes lanes,
            CommitPolicy policy,
            Commits commits,
            Dispatcher dispatcher) {
        this.rules = rules;
        this.partitions = partitions;
        this.buffer = buffer;
        this.lanes = lanes;
        this.policy = policy;
        this.commits = commits;
        this.dispatcher = dispatcher;
    }

    /** A start that is not the group's commit yet becomes so before any record runs, so no crash can move it. */
    public void assign(
            TopicPartition id, Checkpoint start, boolean committed, int firstPartitionCount, TopicMark topic) {
        Map<Long, Trouble> troubles = carried.remove(id);
        Partition partition = new Partition(
                id, start, firstPartitionCount, topic, lanes.of(id), troubles == null ? Map.of() : troubles);
        partitions.put(id, partition);
        commits.adopt(partition, start);
        redivideBuffer();
        if (!committed) {
            partition.dirty = true;
            policy.block();
        }
    }

    /** Records that {@code ignored} accepts are done without being handled. */
    public void admit(
            ConsumerRecords<byte[], byte[]> records, Predicate<ConsumerRecord<byte[], byte[]>> ignored, long now) {
        Task.Poll poll = new Task.Poll();
        for (TopicPartition id : records.partitions()) {
            Partition partition = partitions.get(id);
            if (partition == null || partition.state != Partition.State.ACTIVE) {
                continue;
            }
            for (ConsumerRecord<byte[], byte[]> record : records.records(id)) {
                if (partition.tracker.read(record.offset(), Task.epochOf(record)) || ignored.test(record)) {
                    onAdvance(partition, now);
                } else {
                    open(new Task(record, partition, poll, sequence++, now), now);
                }
            }
            buffer.review(partition);
        }
    }

    /** The consumer's position has passed offsets that hold no record, such as transaction markers. */
    public void advanceTo(TopicPartition id, long position, long now) {
        Partition partition = partitions.get(id);
        if (partition != null && partition.state == Partition.State.ACTIVE && partition.tracker.advanceTo(position)) {
            onAdvance(partition, now);
        }
    }

    /** Starts nothing more of these partitions, unless it is committed already and would be lost. */
    public void drain(Collection<TopicPartition> ids, long now) {
        for (Partition partition : owned(ids)) {
            partition.state = Partition.State.DRAINING;
            if (!rules.atMostOnce()) {
                lanes.clear(partition);
            }
        }
        dispatcher.cutAll(now);
    }

    public boolean isDrained(Collection<TopicPartition> ids) {
        return owned(ids).stream()
                .allMatch(partition -> (rules.atMostOnce() ? partition.active.records : partition.handedOut) == 0);
    }

    /** Ends these assignments. */
    public void drop(Collection<TopicPartition> ids, long now) {
        for (Partition partition : owned(ids)) {
            partition.state = Partition.State.GONE;
            partitions.remove(partition.id);
            commits.drop(partition);
            lanes.drop(partition);
            buffer.drop(partition);
            leavePolls(partition);
        }
        carried.keySet().removeAll(Set.copyOf(ids));
        dispatcher.cutAll(now);
        redivideBuffer();
    }

    /** Ends all assignments, but keeps the attempts that were spent for when they are assigned again. */
    public Set<TopicPartition> rewind(long now) {
        List<Partition> rewound = List.copyOf(partitions.values());
        Set<TopicPartition> ids = assignment();
        drop(ids, now);
        for (Partition partition : rewound) {
            Map<Long, Trouble> troubles = new HashMap<>(partition.carried);
            for (Task task = partition.tracker.first(); task != null; task = task.above) {
                if (task.trouble != null) {
                    troubles.put(task.offset(), task.trouble);
                }
            }
            carried.put(partition.id, troubles);
        }
        return ids;
    }

    public Set<TopicPartition> assignment() {
        return new HashSet<>(partitions.keySet());
    }

    /** The lowest offset that the partition still has to handle or to commit outputs for, if there is one. */
    public long firstUnfinished(TopicPartition id) {
        Partition partition = partitions.get(id);
        Task first = partition == null ? null : partition.tracker.first();
        return first == null ? Long.MAX_VALUE : first.offset();
    }

    public boolean fullPartitionsChanged() {
        return buffer.fullPartitionsChanged();
    }

    /** The partitions that must not be fetched for now. */
    public Set<TopicPartition> fullPartitions() {
        buffer.forgetChange();
        Set<TopicPartition> full = new HashSet<>();
        for (Partition partition : partitions.values()) {
            if (partition.full) {
                full.add(partition.id);
            }
        }
        return full;
    }

    static @Nullable Object laneKey(Rules rules, Task task) {
        return switch (rules.ordering()) {
            case PARTITION -> Lanes.WHOLE_PARTITION;
            case KEY -> rules.routed() ? Lanes.UNROUTED : task.record.key();
            case NONE -> null;
        };
    }

    private void open(Task task, long now) {
        Partition partition = task.partition;
        buffer.add(task);
        if (rules.atMostOnce()) {
            commits.holdUntilCommitted(task);
            onAdvance(partition, now);
            return;
        }
        if (!partition.carried.isEmpty()) {
            task.trouble = partition.carried.remove(task.offset());
        }
        task.poll.unfinished++;
        partition.tracker.open(task);
        lanes.add(task, laneKey(rules, task));
    }

    /** A poll must not wait for records that have gone with their partition, or the rest of it is never committed. */
    private void leavePolls(Partition partition) {
        for (Task task = partition.tracker.first(); task != null; task = task.above) {
            if (task.state != Task.State.STAGED && --task.poll.unfinished == 0) {
                policy.request();
            }
        }
    }

    private void onAdvance(Partition partition, long now) {
        partition.dirty = true;
        policy.onChange(partition.tracker.first() == null, now);
    }

    private void redivideBuffer() {
        buffer.divideAmong(partitions.size());
        partitions.values().forEach(buffer::review);
    }

    private List<Partition> owned(Collection<TopicPartition> ids) {
        return ids.stream().filter(partitions::containsKey).map(partitions::get).toList();
    }
}
