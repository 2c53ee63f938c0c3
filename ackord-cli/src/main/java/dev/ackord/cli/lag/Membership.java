package dev.ackord.cli.lag;

import dev.ackord.cli.common.Text;
import dev.ackord.cli.kafka.Partitions;
import dev.ackord.cli.lag.Cause.Kind;
import dev.ackord.cli.lag.GroupView.Member;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The causes that lie in who belongs to the group. */
final class Membership {
    private final Sample sample;
    private final List<GroupView> views;

    Membership(Sample sample) {
        this.sample = sample;
        this.views = sample.views();
    }

    /** A group that has lost its last member is empty, however it got there. */
    boolean isRebalancing() {
        return !sample.last().members().isEmpty() && (looksInRebalance() > 0 || changes() > 0);
    }

    Cause rebalancing(List<Progress> behind) {
        return Cause.of(
                Kind.REBALANCING,
                Progress.partitions(behind),
                "The group was rebalancing at " + looksInRebalance() + " of " + views.size()
                        + " looks, and its members or their partitions changed " + Text.count(changes(), "time") + ".",
                "Unless a deployment is under way, look for members that restart, or that take longer than"
                        + " max.poll.interval.ms between polls.");
    }

    Cause noMembers(List<Progress> orphans) {
        String waiting =
                Text.count(orphans.stream().mapToLong(Progress::backlog).sum(), "record");
        String where = Partitions.some(Progress.partitions(orphans));
        return sample.last().members().isEmpty()
                ? Cause.of(
                        Kind.NO_MEMBERS,
                        Progress.partitions(orphans),
                        "The group has no members, and nobody commits for it. Waiting: " + waiting + " in " + where
                                + ".",
                        "Start the consumers, or find out why they stopped.")
                : Cause.of(
                        Kind.NO_MEMBERS,
                        Progress.partitions(orphans),
                        "No member reads " + where + ". Waiting: " + waiting + ".",
                        "Check the subscription. If the group has left this topic for good, delete its offsets there.");
    }

    Optional<Cause> idleMembers() {
        GroupView group = sample.last();
        List<Member> idle = group.idleMembers();
        if (idle.isEmpty() || group.isRebalancing() || group.owners().isEmpty()) {
            return Optional.empty();
        }
        int partitions = group.owners().size();
        String next = group.members().size() > partitions
                ? "More members than partitions add no speed. Keep them as spares, or handle keys in parallel."
                : "There are enough partitions: use an assignor that spreads them across topics.";
        return Optional.of(Cause.of(
                Kind.IDLE_MEMBERS,
                List.of(),
                Text.count(group.members().size(), "member") + " share " + Text.count(partitions, "partition")
                        + ". Without any: "
                        + Cause.some(idle.stream().map(Member::name).sorted().toList()) + ".",
                next));
    }

    private long looksInRebalance() {
        return views.stream().filter(GroupView::isRebalancing).count();
    }

    private long changes() {
        return IntStream.range(1, views.size())
                .filter(i -> !views.get(i).members().equals(views.get(i - 1).members())
                        || !views.get(i).owners().equals(views.get(i - 1).owners()))
                .count();
    }
}
