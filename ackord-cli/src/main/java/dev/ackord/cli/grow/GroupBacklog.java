package dev.ackord.cli.grow;

import dev.ackord.cli.grow.GrowReport.FirstRecords;
import dev.ackord.cli.grow.GrowReport.Group;
import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.Groups;
import dev.ackord.cli.kafka.RangeReader;
import dev.ackord.cli.kafka.RangeReader.Range;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
        try (RangeReader reader = RangeReader.forHeads(cluster)) {
            return groups.stream()
                    .map(group -> new Group(group.group(), lag(reader, unread(group, stored)), firstRecords(group)))
                    .toList();
        }
    }

    private static Map<TopicPartition, Range> unread(Groups.Reader group, Map<TopicPartition, Range> stored) {
        Map<TopicPartition, Range> unread = new HashMap<>(stored);
        unread.replaceAll((partition, range) -> {
            OffsetAndMetadata commit = group.commits().get(partition);
            return commit == null ? range : new Range(Math.max(range.from(), commit.offset()), range.to());
        });
        return unread;
    }

    /** A plain consumer may never commit past a last transaction marker, so a range without records is no lag. */
    private static long lag(RangeReader reader, Map<TopicPartition, Range> unread) {
        try {
            reader.heads(unread).forEach((partition, head) -> {
                if (head.isEmpty()) {
                    unread.remove(partition);
                }
            });
        } catch (AuthorizationException mayNotRead) {
            // Then every offset counts.
        }
        return unread.values().stream()
                .mapToLong(range -> Math.max(0, range.to() - range.from()))
                .sum();
    }

    private static FirstRecords firstRecords(Groups.Reader group) {
        if (!group.active()) {
            return FirstRecords.COMMITTED_AT_START;
        }
        return group.runsOnAckord() ? FirstRecords.STARTS_AT_BEGINNING : FirstRecords.MIGHT_SKIP;
    }
}
