package dev.ackord.cli.lag;

import dev.ackord.cli.common.Durations;
import dev.ackord.cli.lag.Cause.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Gives each partition that is behind the first cause that explains it. It asks the cluster nothing. */
final class Diagnosis {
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
        Standstill standstill = new Standstill(all);
        Skew skew = new Skew(all);
        blameEach(progress -> progress.commitMoved() ? Optional.empty() : standstill.stuckRecord(progress));
        blameEach(progress -> progress.commitMoved() ? skew.hotPartition(progress) : Optional.empty());
        blame(standstill::hasBusyOwner, SlowConsumer::of);
        // Skew is a fact even where the consumer's pace is unknown.
        unexplained.forEach(still -> skew.hotPartition(still).ifPresent(causes::add));
        blame(progress -> true, this::undetermined);
        membership.idleMembers().ifPresent(causes::add);
        return causes;
    }

    private void blame(Predicate<Progress> explained, Function<List<Progress>, Cause> cause) {
        List<Progress> matching = unexplained.stream().filter(explained).toList();
        if (!matching.isEmpty()) {
            causes.add(cause.apply(matching));
            unexplained.removeIf(explained);
        }
    }

    private void blameEach(Function<Progress, Optional<Cause>> explanation) {
        unexplained.removeIf(
                progress -> explanation.apply(progress).map(causes::add).isPresent());
    }

    private Cause undetermined(List<Progress> still) {
        return Cause.of(
                Kind.UNDETERMINED,
                Progress.partitions(still),
                "No commit moved within " + Durations.format(sample.length()) + " in " + Progress.places(still)
                        + ". That is how a stuck record looks, and also a long, healthy batch.",
                "Sample for longer than a batch takes, with --sample 2m or --watch.");
    }
}
