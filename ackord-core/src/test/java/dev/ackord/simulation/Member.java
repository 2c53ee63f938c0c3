package dev.ackord.simulation;

import static dev.ackord.simulation.Simulation.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.internal.offsets.Checkpoint;
import dev.ackord.internal.offsets.TopicMark;
import dev.ackord.internal.schedule.BackOff;
import dev.ackord.internal.schedule.Commit;
import dev.ackord.internal.schedule.Failure;
import dev.ackord.internal.schedule.RetryPolicy;
import dev.ackord.internal.schedule.Rules;
import dev.ackord.internal.schedule.Schedule;
import dev.ackord.internal.schedule.Slice;
import dev.ackord.internal.schedule.Task;
import dev.ackord.listen.FailureKind;
import dev.ackord.support.Polls;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** One process: the real schedule, with each of its threads played as steps. A step returns whether it did anything. */
final class Member {
    final Schedule schedule;
    final List<SimulatedWorker> workers = new ArrayList<>();
    /** The read position of each partition that it owns. */
    final TreeMap<Integer, Long> positions = new TreeMap<>();

    private final Simulation world;
    private final Rules rules;
    private final Random random;
    private final long origin;
    private final RedeliveryBound bound;
    private final List<Task> deadLetters = new ArrayList<>();
    private final List<Task> unacknowledged = new ArrayList<>();
    private final TreeSet<Integer> draining = new TreeSet<>();
    private final List<Map.Entry<Task, Long>> awaitingCommit = new ArrayList<>();
    /** The tasks whose outputs are in the open transaction. */
    private final List<Task> sent = new ArrayList<>();

    private Commit commit;
    private long commitBegunAt;

    Member(Simulation world) {
        this.world = world;
        rules = world.setup.rules();
        random = world.random;
        origin = world.now;
        bound = new RedeliveryBound(world.setup, world.broker);
        BackOff backOff = new BackOff(Duration.ofMillis(5), Duration.ofMillis(50));
        schedule = new Schedule(rules, new RetryPolicy(3, backOff, null, random), deadLetters::add);
    }

    long now() {
        return world.now - origin;
    }

    /** The poll thread does nothing else during a commit. */
    boolean isCommitting() {
        return commit != null;
    }

    void assign(int partition) {
        Checkpoint committed = world.broker.committed(partition);
        Checkpoint start = committed == null ? Checkpoint.at(0) : committed;
        positions.put(partition, start.offset());
        schedule.intake().assign(id(partition), start, committed != null, world.setup.partitions(), TopicMark.UNKNOWN);
    }

    void revoke(int partition) {
        draining.add(partition);
        schedule.intake().drain(List.of(id(partition)), now());
    }

    void lose(int partition) {
        schedule.intake().drop(List.of(id(partition)), now());
        forget(partition);
    }

    boolean handOver() {
        for (int partition : draining) {
            List<TopicPartition> ids = List.of(id(partition));
            if (isCommitting() || !schedule.intake().isDrained(ids)) {
                continue;
            }
            if (schedule.commits().isUpToDate(ids)) {
                bound.onHandOver(partition);
                lose(partition);
                return true;
            }
            schedule.commits().request();
        }
        return false;
    }

    boolean poll() {
        if (isCommitting() || !schedule.wantsRecords()) {
            return false;
        }
        var full = schedule.intake().fullPartitions();
        List<Integer> fetchable = positions.keySet().stream()
                .filter(p -> !full.contains(id(p)) && positions.get(p) < world.broker.ends[p])
                .toList();
        if (fetchable.isEmpty()) {
            return false;
        }
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> polled = new LinkedHashMap<>();
        int room = 1 + random.nextInt(rules.maxPollRecords());
        int first = random.nextInt(fetchable.size());
        for (int i = 0; i < fetchable.size() && room > 0; i++) {
            int partition = fetchable.get((first + i) % fetchable.size());
            var records = fetch(partition, 1 + random.nextInt(room));
            polled.put(id(partition), records);
            room -= records.size();
        }
        schedule.intake().admit(Polls.of(polled), record -> false, now());
        return true;
    }

    private List<ConsumerRecord<byte[], byte[]>> fetch(int partition, int most) {
        var records = world.broker.logs.get(partition).tailMap(positions.get(partition)).values().stream()
                .limit(most)
                .map(Member::record)
                .toList();
        if (records.isEmpty()) {
            positions.put(partition, world.broker.ends[partition]);
            schedule.intake().advanceTo(id(partition), world.broker.ends[partition], now());
        } else {
            positions.put(partition, records.get(records.size() - 1).offset() + 1);
        }
        return records;
    }

    boolean startSlice() {
        boolean wanted = schedule.dispatcher().workersWanted(now()) > 0;
        Slice slice = schedule.dispatcher().next(now());
        require(wanted == (slice != null), "workers are woken for nothing, or not woken: %s", wanted);
        if (slice == null) {
            return false;
        }
        workers.add(new SimulatedWorker(world, this, slice));
        require(workers.size() <= rules.concurrency(), "%s slices run", workers.size());
        require(
                slice.tasks().size() <= rules.maxPollRecords(),
                "a slice of %s",
                slice.tasks().size());
        bound.onSliceStart(unacknowledged.size()
                + workers.stream()
                        .mapToInt(worker -> worker.slice.tasks().size())
                        .sum());
        return true;
    }

    boolean work() {
        if (workers.isEmpty()) {
            return false;
        }
        // Skewed, so that some handlers are slow and outlive much.
        SimulatedWorker worker = workers.get(Math.max(random.nextInt(workers.size()), random.nextInt(workers.size())));
        if (worker.step()) {
            workers.remove(worker);
        }
        return true;
    }

    void onHandled(Task task) {
        if (!rules.ackMode().isManual()) {
            onDone(task);
        } else if (random.nextBoolean()) {
            acknowledge(task);
        } else {
            unacknowledged.add(task);
        }
    }

    boolean answerLate() {
        if (unacknowledged.isEmpty()) {
            return false;
        }
        Task task = unacknowledged.remove(random.nextInt(unacknowledged.size()));
        if (random.nextInt(10) == 0) {
            schedule.settlement().nack(task, now() + 1 + random.nextInt(50_000_000));
        } else {
            acknowledge(task);
        }
        return true;
    }

    boolean writeDeadLetter() {
        if (deadLetters.isEmpty()) {
            return false;
        }
        Task task = deadLetters.remove(random.nextInt(deadLetters.size()));
        Event event = world.eventOf(task);
        require(event.poison || event.outputRefused || rules.atMostOnce(), "innocent %s was dead-lettered", event);
        event.done = true;
        event.passed = true;
        event.deadLettered = true;
        task.setOutputs(List.of());
        schedule.settlement().deadLettered(task, now());
        return true;
    }

    boolean sendAhead() {
        if (isCommitting()) {
            return false;
        }
        abortIfVoid();
        List<Task> ahead = schedule.takeAhead(now());
        sent.addAll(ahead);
        if (!ahead.isEmpty() && world.fault(8)) {
            sent.clear();
            schedule.commits().fail(now());
        }
        return !ahead.isEmpty();
    }

    boolean beginOrEndCommit() {
        if (commit != null) {
            endCommit();
        } else if (schedule.commitDueAt(now()) <= now()) {
            commitBegunAt = now();
            abortIfVoid();
            commit = schedule.commits().begin(now());
        } else {
            return false;
        }
        return true;
    }

    void check() {
        bound.check();
        var stats = schedule.stats(0, 0, 0, 0);
        require(stats.bufferedRecords() >= 0 && stats.bufferedBytes() >= 0, "a negative buffer: %s", stats);
        require(
                stats.bufferedRecords() < rules.bufferRecords() + rules.maxPollRecords(),
                "too many buffered: %s",
                stats);
        require(
                rules.transactional() || stats.bufferedBytes() < rules.bufferBytes() + 8L * rules.maxPollRecords(),
                "too much buffered: %s",
                stats);
        require(
                !schedule.isEmpty()
                        || !workers.isEmpty()
                        || isCommitting()
                        || schedule.commitDueAt(now()) != Schedule.NEVER
                        || schedule.commits().isUpToDate(schedule.intake().assignment()),
                "all is done, yet no commit will come: %s",
                stats);
        awaitingCommit.removeIf(waiter -> {
            boolean confirmed = schedule.commits().isConfirmed(waiter.getKey(), waiter.getValue());
            Event event = world.eventOf(waiter.getKey());
            require(!confirmed || !world.setup.doneSetFits() || world.broker.covers(event), "%s returned early", event);
            return confirmed || waiter.getKey().isStale();
        });
    }

    private void abortIfVoid() {
        if (schedule.commits().takeAheadIsVoid()) {
            sent.clear();
        }
    }

    private void endCommit() {
        Commit ending = commit;
        commit = null;
        List<Task> outputs =
                Stream.concat(sent.stream(), ending.staged().stream()).toList();
        sent.clear();
        boolean fits = ending.offsets().values().stream().allMatch(world.broker::accepts);
        Task refused = outputs.stream()
                .filter(task ->
                        world.eventOf(task).outputRefused && !task.outputs().isEmpty())
                .findFirst()
                .orElse(null);
        boolean arrives = refused == null && !world.fault(8) && (fits || !rules.transactional());
        if (arrives) {
            outputs.forEach(task -> world.broker.append(world.eventOf(task)));
            ending.offsets().forEach((id, offset) -> {
                if (world.broker.accepts(offset)) {
                    world.broker.store(id.partition(), offset);
                }
            });
        }
        if (arrives && fits && !world.fault(8)) {
            schedule.commits().confirm(ending, now());
            bound.onCommit(
                    commitBegunAt,
                    now(),
                    workers.stream()
                            .flatMap(worker -> worker.slice.tasks().stream())
                            .map(world::eventOf)
                            .toList());
            return;
        }
        schedule.commits().fail(now());
        if (refused != null) {
            Failure failure = new Failure(FailureKind.RETRY, Failure.Stage.HANDLER, new Exception("simulated"), 1, "");
            schedule.settlement().refuseOutputs(refused, failure, now());
        } else if (!fits) {
            schedule.commits().shrinkMetadataBelow(ending);
        }
        if (rules.transactional() && (arrives || refused != null)) {
            schedule.intake().rewind(now());
            for (int partition : List.copyOf(positions.keySet())) {
                forget(partition);
                assign(partition);
            }
        }
    }

    private void acknowledge(Task task) {
        onDone(task);
        if (schedule.settlement().acknowledge(task, now())) {
            awaitingCommit.add(Map.entry(task, schedule.commits().nextNumber()));
        }
    }

    private void onDone(Task task) {
        world.eventOf(task).done = true;
        if (!task.isStale()) {
            bound.onDone(world.eventOf(task), now());
        }
    }

    private void forget(int partition) {
        positions.remove(partition);
        draining.remove(partition);
        bound.forget(partition);
    }

    private static TopicPartition id(int partition) {
        return new TopicPartition("in", partition);
    }

    private static ConsumerRecord<byte[], byte[]> record(Event event) {
        byte[] key = event.key == null ? null : event.key.getBytes(UTF_8);
        return new ConsumerRecord<>(
                "in",
                event.partition,
                event.offset,
                0,
                TimestampType.CREATE_TIME,
                0,
                0,
                key,
                new byte[5],
                new RecordHeaders(),
                Optional.of(0));
    }
}
