package dev.ackord.cli.grow;

import static java.util.Objects.requireNonNull;

import dev.ackord.cli.grow.GrowReport.FirstRecords;
import dev.ackord.cli.grow.GrowReport.Group;
import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.Groups;
import dev.ackord.cli.kafka.RangeReader;
import dev.ackord.cli.kafka.RangeReader.Range;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;

/** What each group has yet to read of one topic. Where a group has no commit, everything counts as unread. */
final class GroupBacklog {
    private GroupBacklog() {}

    static List<Group> of(Cluster cluster, List<TopicPartition> partitions) {
        List<Groups.Reader> groups =
                new Groups(cluster).readersOf(partitions.get(0).topic());
        Map<TopicPartition, Range> stored = cluster.readableRanges(partitions);
        Map<TopicPartition, NavigableSet<Long>> positions = new HashMap<>();
        groups.forEach(group -> unread(group, stored)
                .forEach((partition, range) -> positions
                        .computeIfAbsent(partition, none -> new TreeSet<>())
                        .add(range.from())));
        dropThoseWithoutRecords(cluster, positions, stored);
        return groups.stream()
                .map(group -> new Group(group.group(), lag(unread(group, stored), positions), firstRecords(group)))
                .toList();
    }

    private static Map<TopicPartition, Range> unread(Groups.Reader group, Map<TopicPartition, Range> stored) {
        Map<TopicPartition, Range> unread = new HashMap<>(stored);
        unread.replaceAll((partition, range) -> {
            OffsetAndMetadata commit = group.commits().get(partition);
            return commit == null ? range : new Range(Math.max(range.from(), commit.offset()), range.to());
        });
        return unread;
    }

    /**
     * A plain consumer may never commit past a last transaction marker, so a position with no record after it is no
     * lag. A record after one position is after all lower ones too, so most of them need no fetch.
     */
    private static void dropThoseWithoutRecords(
            Cluster cluster, Map<TopicPartition, NavigableSet<Long>> positions, Map<TopicPartition, Range> stored) {
        Map<TopicPartition, NavigableSet<Long>> doubtful = new HashMap<>(positions);
        try (RangeReader reader = RangeReader.forHeads(cluster)) {
            while (!doubtful.isEmpty()) {
                Map<TopicPartition, Range> highest = new HashMap<>();
                doubtful.forEach((partition, offsets) -> highest.put(
                        partition,
                        new Range(
                                offsets.last(),
                                requireNonNull(stored.get(partition)).to())));
                reader.heads(highest).forEach((partition, head) -> {
                    NavigableSet<Long> offsets = requireNonNull(positions.get(partition));
                    if (head.isEmpty()) {
                        offsets.pollLast();
                    }
                    if (head.isPresent() || offsets.isEmpty()) {
                        doubtful.remove(partition);
                    }
                });
            }
        } catch (AuthorizationException mayNotRead) {
            // Then every offset counts.
        }
    }

    private static long lag(Map<TopicPartition, Range> unread, Map<TopicPartition, NavigableSet<Long>> behind) {
        return unread.entrySet().stream()
                .filter(entry -> requireNonNull(behind.get(entry.getKey()))
                        .contains(entry.getValue().from()))
                .mapToLong(entry ->
                        Math.max(0, entry.getValue().to() - entry.getValue().from()))
                .sum();
    }

    private static FirstRecords firstRecords(Groups.Reader group) {
        if (!group.active()) {
            return FirstRecords.COMMITTED_AT_START;
        }
        return group.runsOnAckord() ? FirstRecords.STARTS_AT_BEGINNING : FirstRecords.MIGHT_SKIP;
    }
}
