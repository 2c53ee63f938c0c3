package dev.ackord.cli.lag;

import dev.ackord.cli.common.Durations;
import dev.ackord.cli.common.Text;
import dev.ackord.cli.lag.Cause.Kind;
import dev.ackord.internal.offsets.CommitMetadata;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Gives each partition that is behind the first cause that explains it. It asks the cluster nothing. */
final class Diagnosis {
    /** How many times the mean of its topic's other partitions makes a partition hot. */
    private static final int HOT_FACTOR = 3;

    private static final int FEWEST_RECORDS_FOR_SKEW = 20;

    private final Sample sample;
    private final List<Progress> all;
    private final List<Progress> unexplained;
    private final List<Cause> causes = new ArrayList<>();

    private Diagnosis(Sample sample, List<Progress> all) {
        this.sample = sample;
        this.all = all;
        this.unexplained = new ArrayList<>(all);
        unexplained.removeIf(progress -> !progress.isBehind() || progress.waitsForTransaction());
    }

    static List<Cause> of(Sample sample, List<Progress> all) {
        return new Diagnosis(sample, all).diagnose();
    }

    private List<Cause> diagnose() {
        Membership membership = new Membership(sample);
        if (membership.isRebalancing()) {
            blame(progress -> true, membership::rebalancing);
        }
        // Flink, Spark and other consumers that assign partitions themselves commit without being members.
        boolean someoneCommits =
                sample.last().members().isEmpty() && all.stream().anyMatch(Progress::commitMoved);
        blame(progress -> progress.owner() == null && !someoneCommits, membership::noMembers);
        for (Progress still : List.copyOf(unexplained)) {
            if (!still.commitMoved()) {
                Standstill.proof(still, all).ifPresent(proof -> blame(still::equals, one -> stuck(still, proof)));
            }
        }
        for (Progress moving : List.copyOf(unexplained)) {
            if (moving.commitMoved()) {
                skew(moving).ifPresent(evidence -> blame(moving::equals, one -> hot(moving, evidence)));
            }
        }
        blame(progress -> progress.hasBusyOwner(all), this::slow);
        // Skew is a fact even where the consumer's pace is unknown.
        unexplained.forEach(still -> skew(still).ifPresent(evidence -> causes.add(hot(still, evidence))));
        blame(progress -> true, this::undetermined);
        membership.idleMembers().ifPresent(causes::add);
        return causes;
    }

    private void blame(Predicate<Progress> explained, Function<List<Progress>, Cause> cause) {
        List<Progress> matching = unexplained.stream().filter(explained).toList();
        if (!matching.isEmpty()) {
            causes.add(cause.apply(matching));
            unexplained.removeAll(matching);
        }
    }

    /** Judges by what arrived during the sample or, on a quiet topic, by what the partitions hold. */
    private Optional<String> skew(Progress suspect) {
        List<Progress> topic = all.stream()
                .filter(other ->
                        other.partition().topic().equals(suspect.partition().topic()))
                .toList();
        boolean busy = sum(topic, Progress::arrived) >= FEWEST_RECORDS_FOR_SKEW;
        ToLongFunction<Progress> load = busy
                ? Progress::arrived
                : progress -> progress.after().end() - progress.after().start();
        long total = sum(topic, load);
        if (total < FEWEST_RECORDS_FOR_SKEW
                || !standsOut(suspect, topic, load)
                || !standsOut(suspect, topic, Progress::backlog)) {
            return Optional.empty();
        }
        return Optional.of(suspect.partition() + (busy ? " got " : " holds ") + 100 * load.applyAsLong(suspect) / total
                + "% of the records of " + Text.count(topic.size(), "partition") + ", and "
                + Text.number(suspect.backlog()) + " of the " + Text.number(sum(topic, Progress::backlog))
                + " that are unread.");
    }

    private static boolean standsOut(Progress suspect, List<Progress> topic, ToLongFunction<Progress> measure) {
        long own = measure.applyAsLong(suspect);
        return own * (topic.size() - 1) > HOT_FACTOR * (sum(topic, measure) - own);
    }

    private static Cause stuck(Progress still, String proof) {
        return Cause.of(
                Kind.STUCK_RECORD,
                List.of(still.partition()),
                still.partition() + " is stuck at offset " + still.oldestUnread() + ". Its commit stands still, "
                        + proof + ".",
                "Look for that offset in the consumer's log. Mend the handler, or let the record go to a dead-letter topic.");
    }

    private static Cause hot(Progress hot, String evidence) {
        return Cause.of(
                Kind.HOT_PARTITION,
                List.of(hot.partition()),
                evidence,
                "More members will not help. Choose a key that spreads evenly, or handle this partition's keys in parallel.");
    }

    private Cause slow(List<Progress> slow) {
        double in = slow.stream().mapToDouble(Progress::rateIn).sum();
        double out = slow.stream().mapToDouble(Progress::rateOut).sum();
        long backlog = sum(slow, Progress::backlog);
        String outlook = Progress.timeToCatchUp(backlog, in, out)
                .map(time -> "It will catch up in about " + Durations.format(time) + ".")
                .orElse("It will not catch up at this pace.");
        String evidence = String.format(
                Locale.ROOT,
                "In %s the group finishes %,.1f records a second, %,.1f arrive, and %,d wait. %s",
                Cause.names(Progress.partitions(slow)),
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
                        + timings.map(Diagnosis::describe).orElse("")
                        + (still.isEmpty() ? "" : " Waiting their turn, or stuck: " + places(still) + "."),
                timings.map(Diagnosis::advise)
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

    private Cause undetermined(List<Progress> still) {
        return Cause.of(
                Kind.UNDETERMINED,
                Progress.partitions(still),
                "No commit moved within " + Durations.format(sample.length()) + " in " + places(still)
                        + ". That is how a stuck record looks, and also a long, healthy batch.",
                "Sample for longer than a batch takes, with --sample 2m or --watch.");
    }

    private static String places(List<Progress> still) {
        return Cause.some(still.stream()
                .map(progress -> progress.partition()
                        + (progress.commit() == null ? " (no commit yet)" : " at offset " + progress.oldestUnread()))
                .toList());
    }

    private static long sum(List<Progress> partitions, ToLongFunction<Progress> measure) {
        return partitions.stream().mapToLong(measure).sum();
    }
}
