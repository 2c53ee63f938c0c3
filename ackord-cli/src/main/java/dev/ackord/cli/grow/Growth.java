package dev.ackord.cli.grow;

import static dev.ackord.cli.kafka.Cluster.await;

import dev.ackord.cli.common.Durations;
import dev.ackord.cli.common.Text;
import dev.ackord.cli.grow.GrowReport.FirstRecords;
import dev.ackord.cli.grow.GrowReport.Group;
import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.Cluster.Bound;
import dev.ackord.cli.kafka.Groups;
import dev.ackord.cli.kafka.Retention;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Plans the growth of one topic, and carries it out when no event can be overtaken. */
final class Growth {
    private static final Duration RECHECK = Duration.ofMillis(250);

    private final Cluster cluster;
    private final TopicDescription topic;
    private final List<TopicPartition> partitions;
    private final int target;
    private final Set<String> ignoredGroups;

    Growth(Cluster cluster, String topic, int target, Set<String> ignoredGroups) {
        this.cluster = cluster;
        this.topic = cluster.topic(topic);
        this.partitions = Cluster.partitionsOf(this.topic);
        this.target = target;
        this.ignoredGroups = ignoredGroups;
    }

    GrowReport plan() {
        List<String> refusals = target == partitions.size() ? List.of() : refusals();
        if (target == partitions.size() || !refusals.isEmpty()) {
            return report(false, null, List.of(), List.of(), refusals);
        }
        KeySample keys = KeySample.take(cluster, partitions, target).orElse(null);
        List<String> warnings = List.of(
                "This cannot be undone: Kafka cannot take partitions away.",
                "Producers must be restarted. One that keeps running places keys the old way for up to"
                        + " metadata.max.age.ms (5 minutes), while a restarted one places them the new way.");
        return report(false, keys, GroupBacklog.of(cluster, partitions), warnings, refusals);
    }

    /** Grows the topic once it has been quiet for {@code quietFor}, or refuses when {@code patience} has run out. */
    GrowReport execute(GrowReport plan, Duration quietFor, Duration patience, Consumer<String> progress)
            throws InterruptedException {
        Instant deadline = Instant.now().plus(patience);
        progress.accept("Checking that " + topic.name() + " stays quiet for " + Durations.format(quietFor) + "...");
        List<String> reported = List.of();
        while (true) {
            Map<TopicPartition, Long> ends = cluster.offsets(partitions, Bound.END);
            Thread.sleep(quietFor.toMillis());
            List<Group> groups = GroupBacklog.of(cluster, partitions);
            List<String> obstacles = obstacles(ends, groups, quietFor);
            if (obstacles.isEmpty()) {
                return grow(plan, groups, ends);
            }
            if (Instant.now().isAfter(deadline)) {
                return report(false, plan.keys(), groups, plan.warnings(), obstacles);
            }
            if (!obstacles.equals(reported)) {
                progress.accept("Waiting. " + String.join(" ", obstacles));
                reported = obstacles;
            }
        }
    }

    private List<String> refusals() {
        List<String> refusals = new ArrayList<>();
        if (target < partitions.size()) {
            refusals.add("Kafka cannot shrink a topic. Copy its records to a new topic with fewer partitions.");
        }
        if (topic.isInternal()) {
            refusals.add("This topic is Kafka's own, and brokers rely on its number of partitions.");
        }
        Optional<Retention> retention = cluster.retention(topic.name());
        if (retention.isEmpty()) {
            refusals.add("Cannot tell whether the topic is compacted. That needs DescribeConfigs on the topic.");
        } else if (retention.get().compacted()) {
            refusals.add("The topic is compacted. A key that moves would keep its old value in its old partition for"
                    + " ever. Copy the records to a new topic with more partitions.");
        }
        if (!new Groups(cluster).areAllVisible()) {
            refusals.add("Cannot see every group that reads the topic. That needs Describe on the cluster.");
        }
        return refusals;
    }

    private List<String> obstacles(Map<TopicPartition, Long> earlierEnds, List<Group> groups, Duration quietFor) {
        List<String> obstacles = new ArrayList<>();
        for (Group group : groups) {
            if (group.lag() > 0 && !ignoredGroups.contains(group.group())) {
                obstacles.add("Group " + group.group() + " has " + Text.count(group.lag(), "record")
                        + " to read. Let it catch up (see --wait), or pass --ignore-group if it is abandoned.");
            }
        }
        if (!cluster.offsets(partitions, Bound.END).equals(earlierEnds)) {
            obstacles.add("The topic is not quiet: records came within " + Durations.format(quietFor)
                    + ". Stop its producers.");
        } else if (!cluster.offsets(partitions, Bound.STABLE_END).equals(earlierEnds)) {
            obstacles.add("A transaction is open on the topic. Let it end, and stop its producer.");
        }
        return obstacles;
    }

    private GrowReport grow(GrowReport plan, List<Group> groups, Map<TopicPartition, Long> ends)
            throws InterruptedException {
        addPartitions();
        List<Group> outcome = new ArrayList<>();
        for (Group group : groups) {
            boolean failed = group.newPartitions() == FirstRecords.COMMITTED_AT_START && !commitStart(group.group());
            outcome.add(failed ? new Group(group.group(), group.lag(), FirstRecords.MIGHT_SKIP) : group);
        }
        List<String> warnings = new ArrayList<>(plan.warnings());
        if (!cluster.offsets(partitions, Bound.END).equals(ends)) {
            warnings.add("Records came while the topic grew. Let every group catch up before producers restart.");
        }
        return report(true, plan.keys(), outcome, warnings, List.of());
    }

    private void addPartitions() {
        try {
            await(cluster.admin()
                    .createPartitions(Map.of(topic.name(), NewPartitions.increaseTo(target)))
                    .all());
        } catch (InvalidPartitionsException | TimeoutException e) {
            // If only the answer was lost, the topic has grown and its groups still need their commits.
            if (cluster.topic(topic.name()).partitions().size() != target) {
                throw e;
            }
        }
    }

    /** False if the group has got a member meanwhile, or may not be changed. */
    private boolean commitStart(String group) throws InterruptedException {
        Map<TopicPartition, OffsetAndMetadata> starts = IntStream.range(partitions.size(), target)
                .mapToObj(partition -> new TopicPartition(topic.name(), partition))
                .collect(Collectors.toMap(partition -> partition, partition -> new OffsetAndMetadata(0)));
        Instant deadline = Instant.now().plus(cluster.timeout());
        while (Instant.now().isBefore(deadline)) {
            try {
                await(cluster.admin().alterConsumerGroupOffsets(group, starts).all());
                return true;
            } catch (RetriableException partitionsNotKnownYet) {
                Thread.sleep(RECHECK.toMillis());
            } catch (KafkaException refused) {
                return false;
            }
        }
        return false;
    }

    private GrowReport report(
            boolean executed,
            @Nullable KeySample keys,
            List<Group> groups,
            List<String> warnings,
            List<String> refusals) {
        return new GrowReport(topic.name(), partitions.size(), target, executed, keys, groups, warnings, refusals);
    }
}
