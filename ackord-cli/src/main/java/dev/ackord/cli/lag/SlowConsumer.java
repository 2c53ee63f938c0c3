package dev.ackord.cli.lag;

import dev.ackord.cli.common.Durations;
import dev.ackord.cli.kafka.Partitions;
import dev.ackord.cli.lag.Cause.Kind;
import dev.ackord.internal.offsets.CommitMetadata;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Says how slow a group is whose commits move, and where an Ackord listener spends its time. */
final class SlowConsumer {
    private SlowConsumer() {}

    static Cause of(List<Progress> slow) {
        double in = slow.stream().mapToDouble(Progress::rateIn).sum();
        double out = slow.stream().mapToDouble(Progress::rateOut).sum();
        long backlog = slow.stream().mapToLong(Progress::backlog).sum();
        String outlook = Progress.timeToCatchUp(backlog, in, out)
                .map(time -> "It will catch up in about " + Durations.format(time) + ".")
                .orElse("It will not catch up at this pace.");
        String evidence = String.format(
                Locale.ROOT,
                "In %s the group finishes %,.1f records a second, %,.1f arrive, and %,d wait. %s",
                Partitions.some(Progress.partitions(slow)),
                out,
                in,
                backlog,
                outlook);
        List<Progress> still =
                slow.stream().filter(progress -> !progress.commitMoved()).toList();
        Optional<CommitMetadata> timings = slow.stream()
                .map(Progress::commit)
                .filter(Objects::nonNull)
                .map(Commit::ackord)
                .filter(Objects::nonNull)
                .max(Comparator.comparingInt(CommitMetadata::handlerMicros));
        return Cause.of(
                Kind.SLOW_CONSUMER,
                Progress.partitions(slow),
                evidence
                        + timings.map(SlowConsumer::describe).orElse("")
                        + (still.isEmpty() ? "" : " Waiting their turn, or stuck: " + Progress.places(still) + "."),
                timings.map(SlowConsumer::advise)
                        .orElse("Speed up the handler, or add members, up to one for each partition."));
    }

    private static String describe(CommitMetadata timings) {
        return String.format(
                Locale.ROOT,
                " A record takes %,.1f ms, of which %,.1f ms are known to be the database's.",
                timings.handlerMicros() / 1000.0,
                timings.databaseMicros() / 1000.0);
    }

    private static String advise(CommitMetadata timings) {
        return timings.databaseMicros() * 2L > timings.handlerMicros()
                ? "The database is the slow part. Look at its locks, indexes and pool, or share transactions."
                : "The handler is the slow part. Speed it up, or raise the concurrency with ordering by key.";
    }
}
