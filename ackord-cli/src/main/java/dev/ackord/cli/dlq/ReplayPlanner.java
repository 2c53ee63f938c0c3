package dev.ackord.cli.dlq;

import dev.ackord.cli.dlq.ReplayReport.Target;
import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.Groups;
import dev.ackord.cli.kafka.Retention;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.clients.admin.TopicDescription;

/** Reads the letters once, to say what a replay would send and whether it is safe. */
final class ReplayPlanner {
    private final Cluster cluster;
    private final LetterTopic topic;
    private final Selection selection;
    private final ReplayHistory history;
    private final Map<String, Destination> destinations = new TreeMap<>();
    private long alreadyReplayed;
    private long capped;

    private static final class Destination {
        final Set<String> groups = new TreeSet<>();
        long letters;
        int highestPartition;
        boolean someForEveryone;
    }

    private ReplayPlanner(Cluster cluster, LetterTopic topic, Selection selection) {
        this.cluster = cluster;
        this.topic = topic;
        this.selection = selection;
        this.history = new ReplayHistory(cluster, topic);
    }

    static ReplayReport plan(Cluster cluster, LetterTopic topic, Selection selection) {
        return new ReplayPlanner(cluster, topic, selection).plan();
    }

    private ReplayReport plan() {
        long others = topic.forEach(this::count);
        List<Target> targets = new ArrayList<>();
        List<String> refusals = new ArrayList<>();
        destinations.forEach((name, destination) -> {
            refusal(name, destination).ifPresent(refusals::add);
            targets.add(new Target(
                    name, destination.letters, List.copyOf(destination.groups), otherGroups(name, destination)));
        });
        List<String> warnings = new ArrayList<>();
        if (!targets.isEmpty() && !new Groups(cluster).areAllVisible()) {
            warnings.add("More groups may see them again. Listing every group needs Describe on the cluster.");
        }
        if (targets.isEmpty() && !topic.hint().isEmpty()) {
            warnings.add(topic.hint().strip());
        }
        long planned = targets.stream().mapToLong(Target::letters).sum();
        return new ReplayReport(
                topic.name(),
                ReplayHistory.topic(topic),
                false,
                planned,
                0,
                alreadyReplayed,
                capped,
                others,
                targets,
                warnings,
                refusals);
    }

    private void count(DeadLetter letter) {
        if (!selection.filter().matches(letter)) {
            return;
        }
        if (history.hasSent(letter)) {
            alreadyReplayed++;
        } else if (!selection.includes(letter)) {
            capped++;
        } else {
            Destination destination =
                    destinations.computeIfAbsent(letter.origin().topic(), name -> new Destination());
            destination.letters++;
            destination.highestPartition =
                    Math.max(destination.highestPartition, letter.origin().partition());
            if (letter.group() == null) {
                destination.someForEveryone = true;
            } else {
                destination.groups.add(letter.group());
            }
        }
    }

    private Optional<String> refusal(String name, Destination destination) {
        if (name.equals(topic.name())) {
            return Optional.of("These records came from " + name + " itself." + topic.hint());
        }
        Optional<TopicDescription> found = cluster.findTopic(name);
        if (found.isEmpty() || found.get().isInternal()) {
            return Optional.of(
                    "There is no topic " + name + " to send to. Create it, or leave its letters out with a filter.");
        }
        if (destination.highestPartition >= found.get().partitions().size()) {
            return Optional.of(
                    name + " has no partition " + destination.highestPartition + ", where letters came from.");
        }
        Optional<Retention> retention = cluster.retention(name);
        if (retention.isEmpty()) {
            return Optional.of("Cannot tell whether " + name + " is compacted. That needs DescribeConfigs on it.");
        }
        return retention
                .filter(Retention::compacted)
                .map(compacted -> name + " is compacted, so an old value would replace a newer one. Publish the"
                        + " current value of each key instead.");
    }

    /** Only an Ackord listener heeds the marker, and only a letter that names its group has one. */
    private List<String> otherGroups(String name, Destination destination) {
        return new Groups(cluster)
                .readersOf(name).stream()
                        .filter(reader -> destination.someForEveryone || !reader.runsOnAckord())
                        .map(Groups.Reader::group)
                        .filter(group -> destination.someForEveryone || !destination.groups.equals(Set.of(group)))
                        .toList();
    }
}
