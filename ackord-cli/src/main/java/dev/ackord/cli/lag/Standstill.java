package dev.ackord.cli.lag;

import dev.ackord.cli.common.Durations;
import dev.ackord.cli.common.Text;
import dev.ackord.cli.lag.GroupView.Member;
import dev.ackord.internal.offsets.CommitMetadata;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Looks for proof that a commit stands still because of one record. A long, healthy batch stands still too. */
final class Standstill {
    /** Kafka's default for max.poll.interval.ms, within which a healthy batch ends. */
    private static final Duration LONGEST_BATCH = Duration.ofMinutes(5);

    private static final int COMMITS_THAT_SHOW_SHORT_BATCHES = 3;
    private static final int LARGEST_BATCH = 500;
    private static final Duration SHORTEST_STALL = Duration.ofSeconds(2);

    /** Holds null if a group without members is at work. */
    private final Set<@Nullable Member> busyOwners = new HashSet<>();

    /** For each member, a partition in which it handles new records, so that it is not inside a long batch. */
    private final Map<Member, TopicPartition> keepingUp = new HashMap<>();

    /** For each topic, a partition whose commits show that full batches are short. */
    private final Map<String, TopicPartition> committingOften = new HashMap<>();

    Standstill(List<Progress> all) {
        for (Progress progress : all) {
            Member owner = progress.owner();
            if (progress.isBehind() && progress.commitMoved()) {
                busyOwners.add(owner);
            }
            if (owner != null
                    && progress.commitMoved()
                    && progress.position() > progress.before().end()) {
                keepingUp.putIfAbsent(owner, progress.partition());
            }
            if (progress.isBehind()
                    && progress.commitMoved()
                    && progress.commitsSeen() >= COMMITS_THAT_SHOW_SHORT_BATCHES) {
                committingOften.putIfAbsent(progress.partition().topic(), progress.partition());
            }
        }
    }

    /** Whether this partition's owner, or without one the whole group, is working off a backlog anywhere. */
    boolean hasBusyOwner(Progress progress) {
        return busyOwners.contains(progress.owner());
    }

    Optional<Cause> stuckRecord(Progress still) {
        return proof(still)
                .map(
                        proof -> Cause.of(
                                Cause.Kind.STUCK_RECORD,
                                List.of(still.partition()),
                                still.partition() + " is stuck at offset " + still.oldestUnread()
                                        + ". Its commit stands still, " + proof + ".",
                                "Look for that offset in the consumer's log. Mend the handler, or let the record go to a dead-letter topic."));
    }

    /** Completes the sentence "Its commit stands still, ...". */
    private Optional<String> proof(Progress still) {
        Commit commit = still.commit();
        if (commit == null) {
            return Optional.empty();
        }
        CommitMetadata ackord = commit.ackord();
        if (ackord != null) {
            return reported(still, ackord);
        }
        // A plain consumer works off what it has fetched of one partition before it turns to the next.
        if (hasBusyOwner(still)) {
            return Optional.empty();
        }
        if (still.stillFor().compareTo(LONGEST_BATCH) > 0) {
            return Optional.of("and has for " + Durations.format(still.stillFor()) + ", longer than a batch takes");
        }
        return Optional.ofNullable(keepingUp.get(still.owner()))
                .map(other -> "while the same member keeps up with new records in " + other)
                .or(() -> Optional.ofNullable(
                                committingOften.get(still.partition().topic()))
                        .map(other -> "while another member keeps committing as it works off " + other));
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
