package dev.ackord.cli.grow;

import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.RangeReader;
import dev.ackord.cli.kafka.RangeReader.Range;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * What growing does to the keys of a topic's latest records.
 *
 * @param misplaced keys that are not where Java's hash puts them today
 * @param moving keys that will change partition; null if any is misplaced, since the producers' rule is then unknown
 */
record KeySample(int sampled, int misplaced, @Nullable Integer moving) {
    private static final int RECORDS = 10_000;

    private record Placement(int hash, int partition) {}

    /** Empty without the right Read on the topic. */
    static Optional<KeySample> take(Cluster cluster, List<TopicPartition> partitions, int grownTo) {
        Set<Placement> keys = new HashSet<>();
        try (RangeReader reader = RangeReader.forScans(cluster)) {
            reader.forEach(latestRecords(cluster, partitions), record -> {
                if (record.key() != null) {
                    keys.add(new Placement(Utils.toPositive(Utils.murmur2(record.key())), record.partition()));
                }
            });
        } catch (AuthorizationException denied) {
            return Optional.empty();
        }
        int misplaced = elsewhere(keys, partitions.size());
        return Optional.of(new KeySample(keys.size(), misplaced, misplaced > 0 ? null : elsewhere(keys, grownTo)));
    }

    private static int elsewhere(Set<Placement> keys, int partitions) {
        return (int) keys.stream()
                .filter(key -> key.hash() % partitions != key.partition())
                .count();
    }

    private static Map<TopicPartition, Range> latestRecords(Cluster cluster, List<TopicPartition> partitions) {
        long each = Math.max(10, RECORDS / partitions.size());
        Map<TopicPartition, Range> ranges = cluster.readableRanges(partitions);
        ranges.replaceAll((partition, all) -> new Range(Math.max(all.from(), all.to() - each), all.to()));
        return ranges;
    }
}
