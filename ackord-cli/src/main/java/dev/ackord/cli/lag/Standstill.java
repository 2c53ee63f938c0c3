package dev.ackord.cli.lag;

import dev.ackord.cli.common.Durations;
import dev.ackord.cli.common.Text;
import dev.ackord.internal.offsets.CommitMetadata;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;

/** Looks for proof that a commit stands still because of one record. A long, healthy batch stands still too. */
final class Standstill {
    /** Kafka's default for max.poll.interval.ms, within which a healthy batch ends. */
    private static final Duration LONGEST_BATCH = Duration.ofMinutes(5);

    private static final int LARGEST_BATCH = 500;
    private static final Duration SHORTEST_STALL = Duration.ofSeconds(2);

    private Standstill() {}

    /** Completes the sentence "Its commit stands still, ...". */
    static Optional<String> proof(Progress still, List<Progress> all) {
        Commit commit = still.commit();
        if (commit == null) {
            return Optional.empty();
        }
        if (still.stillFor().compareTo(LONGEST_BATCH) > 0) {
            return Optional.of("and has for " + Durations.format(still.stillFor()) + ", longer than a batch takes");
        }
        CommitMetadata ackord = commit.ackord();
        return ackord == null ? passedOver(still, all) : reported(still, ackord);
    }

    /** A busy consumer works off one partition at a time, but does not keep others up to date meanwhile. */
    private static Optional<String> passedOver(Progress still, List<Progress> all) {
        List<Progress> siblings = all.stream()
                .filter(other -> still.owner() != null && Objects.equals(other.owner(), still.owner()))
                .toList();
        if (siblings.stream().anyMatch(other -> other.isBehind() && other.commitMoved())) {
            return Optional.empty();
        }
        return siblings.stream()
                .filter(other ->
                        other.commitMoved() && other.position() > other.before().end())
                .findFirst()
                .map(other -> "while the same member keeps up with new records in " + other.partition());
    }

    private static Optional<String> reported(Progress still, CommitMetadata ackord) {
        long passed = ackord.done().size();
        Duration unfinishedFor = ObjectUtils.max(
                Duration.ofSeconds(ackord.waitedSeconds()), passed > 0 ? still.stillFor() : Duration.ZERO);
        boolean paceIsKnown = passed > 0 || ackord.handlerMicros() > 0;
        Duration batch = Duration.of((long) ackord.handlerMicros() * LARGEST_BATCH, ChronoUnit.MICROS);
        Duration allowed = paceIsKnown ? ObjectUtils.median(SHORTEST_STALL, batch, LONGEST_BATCH) : LONGEST_BATCH;
        if (unfinishedFor.compareTo(allowed) <= 0) {
            return Optional.empty();
        }
        return Optional.of("and the listener has had that record unfinished for at least "
                + Durations.format(unfinishedFor)
                + (passed > 0 ? ", with " + Text.count(passed, "later record") + " done" : ""));
    }
}
