package dev.ackord.internal.schedule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Keeps order, and offers the lane whose first task arrived first. That is fair, keeps the done-set small, and puts a
 * hot key first, since its backlog is the oldest.
 */
final class Lanes {
    /** The key of a partition's only lane under partition ordering. */
    static final Object WHOLE_PARTITION = new Object();
    /** The key of the lane in which a partition's tasks wait for a worker to compute their ordering keys. */
    static final Object UNROUTED = new Object();

    private final Map<TopicPartition, Map<Object, Lane>> byPartition = new HashMap<>();
    private final Queue<Lane> ready = new PriorityQueue<>((a, b) -> Long.compare(a.rank, b.rank));
    private final Queue<Lane> delayed = new PriorityQueue<>((a, b) -> Long.compare(a.rank, b.rank));

    /** For each paused partition, the lanes whose turn has come meanwhile. */
    private final Map<TopicPartition, List<Lane>> paused = new HashMap<>();

    private int waiting;

    Map<Object, Lane> of(TopicPartition partition) {
        return byPartition.computeIfAbsent(partition, unused -> new HashMap<>());
    }

    /** A null key is unordered, and byte arrays compare by their content. */
    void add(Task task, @Nullable Object key) {
        Lane lane = laneFor(task, key instanceof byte[] bytes ? new BytesKey(bytes) : key);
        if (task.trouble != null) {
            lane.notBefore = Math.max(lane.notBefore, task.trouble.notBefore);
        }
        lane.append(task);
        enter(task, lane);
    }

    /** Returns a task to its place, whether or not it still holds its lane. */
    void putBack(Task task, long notBefore) {
        Lane lane = task.lane.key == null ? task.lane : laneFor(task, task.lane.key);
        lane.notBefore = Math.max(lane.notBefore, notBefore);
        lane.insert(task);
        enter(task, lane);
    }

    /** As {@link #peek()}, after waking lanes whose delay has passed; if sparingly, one, when no other is ready. */
    @Nullable
    Task peek(long now, boolean sparingly) {
        Task first = peek();
        while (nextWake() <= now && (!sparingly || first == null)) {
            Lane lane = delayed.remove();
            if (lane.notBefore <= now) {
                lane.notBefore = 0;
            }
            reschedule(lane);
            first = peek();
        }
        return first;
    }

    /** The first task of the lane that {@link #take} would take from. */
    @Nullable
    Task peek() {
        while (!ready.isEmpty()) {
            Task head = ready.element().head;
            List<Lane> setAside = paused.isEmpty() || head == null ? null : paused.get(head.partition.id);
            if (setAside != null) {
                setAside.add(ready.remove());
            } else if (ready.element().notBefore != 0) {
                reschedule(ready.remove());
            } else {
                return head;
            }
        }
        return null;
    }

    void pause(TopicPartition partition) {
        paused.putIfAbsent(partition, new ArrayList<>());
    }

    boolean hasPausedPartitions() {
        return !paused.isEmpty();
    }

    void resume(TopicPartition partition) {
        List<Lane> setAside = paused.remove(partition);
        if (setAside != null) {
            setAside.forEach(this::reschedule);
        }
    }

    /** Adds tasks of the next lane to a slice, and returns the slice's limit, which those tasks may have lowered. */
    int take(List<Task> slice, int limit) {
        Lane lane = ready.remove();
        lane.scheduled = false;
        int lowest = limit;
        for (Task task = lane.head;
                task != null && slice.size() < Math.min(lowest, task.sliceLimit());
                task = lane.head) {
            lowest = Math.min(lowest, task.sliceLimit());
            lane.removeHead(task);
            lane.holds++;
            waiting--;
            slice.add(task);
        }
        return lowest;
    }

    /** Ends one task's hold on its lane. */
    void release(Lane lane) {
        lane.holds--;
        schedule(lane);
    }

    /** Forgets a partition's waiting tasks. Lanes that are held stay, so that a key never runs twice at once. */
    void clear(Partition partition) {
        for (Lane lane : List.copyOf(partition.lanes.values())) {
            empty(lane);
            if (lane.holds == 0) {
                partition.lanes.remove(lane.key);
            }
        }
        ready.removeIf(lane -> unschedule(lane, partition));
        delayed.removeIf(lane -> unschedule(lane, partition));
        paused.values().forEach(setAside -> setAside.removeIf(lane -> unschedule(lane, partition)));
    }

    void drop(Partition partition) {
        clear(partition);
        if (partition.lanes.isEmpty()) {
            byPartition.remove(partition.id);
        }
    }

    int waitingTasks() {
        return waiting;
    }

    int readyLanes() {
        return ready.size();
    }

    long nextWake() {
        return delayed.isEmpty() ? Schedule.NEVER : delayed.element().rank;
    }

    private Lane laneFor(Task task, @Nullable Object key) {
        Map<Object, Lane> home = task.partition.lanes;
        Lane lane = key == null ? null : home.get(key);
        if (lane == null) {
            lane = new Lane(key, home);
            if (key != null) {
                home.put(key, lane);
            }
        }
        return lane;
    }

    private void enter(Task task, Lane lane) {
        task.lane = lane;
        waiting++;
        schedule(lane);
    }

    private void reschedule(Lane lane) {
        lane.scheduled = false;
        schedule(lane);
    }

    private void schedule(Lane lane) {
        if (lane.scheduled || lane.holds > 0) {
            return;
        }
        if (lane.head != null) {
            lane.scheduled = true;
            lane.rank = lane.notBefore == 0 ? lane.head.sequence : lane.notBefore;
            (lane.notBefore == 0 ? ready : delayed).add(lane);
        } else if (lane.key != null) {
            lane.home.remove(lane.key);
        }
    }

    @SuppressWarnings("ReferenceEquality") // The map stands for its partition.
    private boolean unschedule(Lane lane, Partition partition) {
        if (lane.home != partition.lanes) {
            return false;
        }
        empty(lane);
        lane.scheduled = false;
        return true;
    }

    private void empty(Lane lane) {
        lane.notBefore = 0;
        for (Task task = lane.head; task != null; task = lane.head) {
            lane.removeHead(task);
            waiting--;
        }
    }

    /** Comparable, so that keys whose hashes collide still take logarithmic time. */
    private static final class BytesKey implements Comparable<BytesKey> {
        private final byte[] bytes;
        private final int hash;

        BytesKey(byte[] bytes) {
            this.bytes = bytes;
            this.hash = Arrays.hashCode(bytes);
        }

        @Override
        public int compareTo(BytesKey other) {
            return Arrays.compare(bytes, other.bytes);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof BytesKey that && Arrays.equals(bytes, that.bytes);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
