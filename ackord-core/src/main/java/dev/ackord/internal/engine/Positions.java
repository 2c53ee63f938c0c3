package dev.ackord.internal.engine;

import static dev.ackord.internal.engine.Wakeups.despite;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.ackord.internal.Problems;
import dev.ackord.internal.engine.StartFinder.Start;
import dev.ackord.internal.offsets.Checkpoint;
import dev.ackord.internal.offsets.TopicMark;
import dev.ackord.listen.Listener;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where the consumer reads each partition, and whether it does. A partition is pending, and paused, from its assignment
 * until its start is known; and again whenever the log or a transaction forces it to start over.
 */
final class Positions {
    private static final Problems.Kind PROBLEM = new Problems.Kind("start", Duration.ofSeconds(10));
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final long RETRY_NANOS = Duration.ofMillis(250).toNanos();

    private final Consumer<?, ?> consumer;
    private final Board board;
    private final StartFinder finder;
    private final TopicWatch watch;
    private final Problems problems;

    /** Not the consumer's own assignment, which under group.protocol=consumer keeps a revoked partition a while. */
    private final Set<TopicPartition> owned = new HashSet<>();

    private final Set<TopicPartition> pending = new HashSet<>();
    private final Map<TopicPartition, Long> forced = new HashMap<>();
    private final Set<TopicPartition> paused = new HashSet<>();
    private long retryAt;

    final AtomicLong missedOffsets = new AtomicLong();

    Positions(Consumer<?, ?> consumer, Board board, StartFinder finder, TopicWatch watch, Problems problems) {
        this.consumer = consumer;
        this.board = board;
        this.finder = finder;
        this.watch = watch;
        this.problems = problems;
    }

    void add(Collection<TopicPartition> ids) {
        consumer.pause(ids);
        // Without a position the consumer would look for one itself, and fail where nothing is committed.
        ids.forEach(id -> consumer.seek(id, 0));
        owned.addAll(ids);
        paused.addAll(ids);
        pending.addAll(ids);
        retryAt = 0;
    }

    void remove(Collection<TopicPartition> ids) {
        for (TopicPartition id : ids) {
            owned.remove(id);
            pending.remove(id);
            paused.remove(id);
            forced.remove(id);
        }
    }

    /** Starts the pending partitions. Returns whether any partition has started or begun to start over. */
    boolean update(long now) throws InterruptedException {
        watch.checkIfDue(now);
        boolean changed = restartRecreatedTopics();
        if (pending.isEmpty() || now < retryAt) {
            return changed;
        }
        watch.check(topicsOf(pending));
        restartRecreatedTopics();
        pending.stream().collect(groupingBy(TopicPartition::topic, toSet())).forEach(this::start);
        retryAt = board.now() + RETRY_NANOS;
        if (pending.isEmpty()) {
            problems.solved(PROBLEM);
        } else {
            problems.report(PROBLEM, "Kafka does not say where to start " + pending + ". Trying again.");
        }
        return true;
    }

    void pauseAll() {
        pauseOnly(owned);
    }

    /** Pauses these and the pending partitions, and resumes all others. */
    void pauseOnly(Set<TopicPartition> ids) {
        Set<TopicPartition> resumed = new HashSet<>(paused);
        resumed.removeIf(id -> ids.contains(id) || pending.contains(id));
        if (paused.removeAll(resumed)) {
            consumer.resume(resumed);
        }
        Set<TopicPartition> added = new HashSet<>(ids);
        added.removeAll(paused);
        if (paused.addAll(added)) {
            consumer.pause(added);
        }
    }

    /** Tells the schedule of offsets that the consumer has passed with no record to show, so that lag can reach 0. */
    void notePositions() {
        Map<TopicPartition, Long> positions = new HashMap<>();
        for (TopicPartition id : owned) {
            try {
                if (!paused.contains(id)) {
                    positions.put(id, despite(() -> consumer.position(id, Duration.ZERO)));
                }
            } catch (RetriableException beingValidated) {
                // It will be known next time.
            }
        }
        board.change((schedule, now) ->
                positions.forEach((id, at) -> schedule.intake().advanceTo(id, at, now)));
    }

    /** Resumes at the earliest record that may be unhandled; never at the end. */
    void recover(OffsetOutOfRangeException e) throws InterruptedException {
        watch.check(topicsOf(e.partitions()));
        restartRecreatedTopics();
        Map<TopicPartition, OffsetAndMetadata> divergences =
                e instanceof LogTruncationException truncation ? truncation.divergentOffsets() : Map.of();
        Map<TopicPartition, Long> beginnings =
                despite(() -> consumer.beginningOffsets(e.partitions(), StartFinder.TIMEOUT));
        e.offsetOutOfRangePartitions().forEach((id, position) -> {
            long beginning = beginnings.getOrDefault(id, 0L);
            if (pending.contains(id)) {
                return;
            }
            if (position < beginning) {
                skipDeleted(id, position, beginning);
                return;
            }
            long divergence = Optional.ofNullable(divergences.get(id))
                    .map(OffsetAndMetadata::offset)
                    .orElse(0L);
            long offset = Math.min(
                    divergence, board.get((schedule, now) -> schedule.intake().firstUnfinished(id)));
            LOG.error(
                    "The log of {} was cut back below offset {}, which the group had reached. Resuming at offset {}.",
                    id,
                    position,
                    Math.max(offset, beginning));
            restart(id, offset > beginning ? offset : 0);
        });
    }

    private void start(String topic, Set<TopicPartition> ids) {
        TopicMark mark = watch.markOf(topic);
        List<Start> starts;
        try {
            starts = finder.find(topic, mark, ids, forced);
        } catch (RetriableException e) {
            return;
        }
        for (Start start : starts) {
            Checkpoint at = start.checkpoint();
            consumer.seek(start.id(), new OffsetAndMetadata(at.offset(), at.offsetEpochIfKnown(), ""));
            pending.remove(start.id());
            forced.remove(start.id());
        }
        board.change((schedule, now) -> {
            for (Start start : starts) {
                schedule.intake()
                        .assign(start.id(), start.checkpoint(), start.committed(), start.firstPartitionCount(), mark);
            }
            if (board.isStopping()) {
                schedule.intake().drain(ids, now);
            }
        });
    }

    private void skipDeleted(TopicPartition id, long position, long beginning) {
        LOG.error(
                "Offsets {} to {} of {} were deleted before the group read them. Resuming at {}. Check the topic's"
                        + " retention.",
                position,
                beginning - 1,
                id,
                beginning);
        missedOffsets.addAndGet(beginning - position);
        consumer.seek(id, beginning);
    }

    private boolean restartRecreatedTopics() {
        boolean any = false;
        for (String topic = watch.nextRecreated(); topic != null; topic = watch.nextRecreated()) {
            LOG.error("Topic {} was deleted and created again. Reading it from its beginning.", topic);
            any = true;
            for (TopicPartition id : List.copyOf(owned)) {
                if (id.topic().equals(topic)) {
                    restart(id, StartFinder.RECREATED);
                }
            }
        }
        return any;
    }

    private void restart(TopicPartition id, long offset) {
        board.changeAndTellWaiters((schedule, now) -> schedule.intake().drop(List.of(id), now));
        forced.put(id, offset);
        add(List.of(id));
    }

    private static Set<String> topicsOf(Set<TopicPartition> ids) {
        return ids.stream().map(TopicPartition::topic).collect(toSet());
    }
}
