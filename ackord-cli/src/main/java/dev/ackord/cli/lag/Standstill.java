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

    private static final int COMMITS_THAT_SHOW_SHORT_BATCHES = 3;
    private static final int LARGEST_BATCH = 500;
    private static final Duration SHORTEST_STALL = Duration.ofSeconds(2);

    private Standstill() {}

    /** Completes the sentence "Its commit stands still, ...". */
    static Optional<String> proof(Progress still, List<Progress> all) {
        Commit commit = still.commit();
        if (commit == null) {
            return Optional.empty();
        }
        CommitMetadata ackord = commit.ackord();
        if (ackord != null) {
            return reported(still, ackord);
        }
        // A plain consumer works off what it has fetched of one partition before it turns to the next.
        if (still.hasBusyOwner(all)) {
            return Optional.empty();
        }
        if (still.stillFor().compareTo(LONGEST_BATCH) > 0) {
            return Optional.of("and has for " + Durations.format(still.stillFor()) + ", longer than a batch takes");
        }
        return all.stream()
                .map(other -> contrast(still, other))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** What another partition shows: that the owner is not inside a long batch, or that full batches are short. */
    private static Optional<String> contrast(Progress still, Progress other) {
        if (Objects.equals(other.owner(), still.owner())) {
            return still.owner() != null
                            && other.commitMoved()
                            && other.position() > other.before().end()
                    ? Optional.of("while the same member keeps up with new records in " + other.partition())
                    : Optional.empty();
        }
        boolean sameWork = other.partition().topic().equals(still.partition().topic()) && other.isBehind();
        return sameWork && other.commitsSeen() >= COMMITS_THAT_SHOW_SHORT_BATCHES
                ? Optional.of("while another member keeps committing as it works off " + other.partition())
                : Optional.empty();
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
