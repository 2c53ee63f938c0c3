package dev.ackord.simulation;

import static dev.ackord.simulation.Simulation.require;

import dev.ackord.internal.offsets.Checkpoint;
import dev.ackord.internal.offsets.CommitMetadata;
import dev.ackord.internal.offsets.DoneSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** A log with gaps, and the group's commits. */
final class Broker {
    final List<TreeMap<Long, Event>> logs = new ArrayList<>();
    final long[] ends;

    private final Setup setup;
    private final Checkpoint[] committed;

    Broker(Setup setup, Random random) {
        this.setup = setup;
        ends = new long[setup.partitions()];
        committed = new Checkpoint[setup.partitions()];
        int keys = Setup.pick(random, 1, 4, 30);
        for (int partition = 0; partition < setup.partitions(); partition++) {
            TreeMap<Long, Event> log = new TreeMap<>();
            long offset = 0;
            for (int left = 20 + random.nextInt(60); left > 0; left--) {
                Event event = new Event(partition, offset, random.nextInt(12) == 0 ? null : "k" + random.nextInt(keys));
                event.poison = random.nextInt(30) == 0;
                event.outputRefused = setup.rules().transactional() && random.nextInt(60) == 0;
                event.failuresLeft = random.nextInt(15) == 0 ? 1 + random.nextInt(2) : 0;
                event.outagesLeft = random.nextInt(30) == 0 ? 1 + random.nextInt(5) : 0;
                log.put(offset, event);
                offset += random.nextInt(6) == 0 ? 2 + random.nextInt(40) : 1;
            }
            logs.add(log);
            ends[partition] = offset;
        }
    }

    /** Null if nothing is committed. */
    Checkpoint committed(int partition) {
        return committed[partition];
    }

    boolean accepts(OffsetAndMetadata commit) {
        return commit.metadata().length() <= setup.metadataLimit();
    }

    void store(int partition, OffsetAndMetadata commit) {
        DoneSet done = CommitMetadata.of(commit).map(CommitMetadata::done).orElse(DoneSet.EMPTY);
        committed[partition] = new Checkpoint(commit.offset(), 0, done, 0);
        for (Event event : logs.get(partition).values()) {
            if (setup.rules().transactional()) {
                require(event.outputs == (covers(event) ? 1 : 0), "outputs and commit disagree about %s", event);
            } else if (!setup.rules().atMostOnce()) {
                require(event.done || !covers(event), "the commit passes %s, which is not done", event);
            }
        }
    }

    void append(Event output) {
        require(++output.outputs == 1, "a second output of %s", output);
        for (Event earlier : before(output)) {
            require(earlier.outputs == 1 || !setup.ordered(earlier, output), "the output of %s overtook", output);
        }
    }

    /** Whether a successor would skip it. */
    boolean covers(Event event) {
        Checkpoint commit = committed[event.partition];
        return commit != null
                && (event.offset < commit.offset() || commit.done().contains(event.offset));
    }

    Iterable<Event> before(Event event) {
        return logs.get(event.partition).headMap(event.offset).values();
    }

    boolean hasNoLag() {
        for (int partition = 0; partition < ends.length; partition++) {
            if (committed[partition] == null || committed[partition].offset() != ends[partition]) {
                return false;
            }
        }
        return true;
    }
}
