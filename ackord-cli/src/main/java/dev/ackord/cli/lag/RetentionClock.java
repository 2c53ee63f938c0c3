package dev.ackord.cli.lag;

import static dev.ackord.cli.kafka.Cluster.unless;

import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.Retention;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApiException;
import org.jspecify.annotations.Nullable;

/** Tells how soon retention may delete a partition's oldest unread record, if the group reads no further. */
final class RetentionClock {
    private final Cluster cluster;
    private final Set<Integer> leaders;
    private final Set<String> unchecked;
    private final Map<String, Retention> retentions;
    private @Nullable Map<TopicPartition, Long> sizes;

    /** @param unchecked gets a sentence for each right that is missing */
    RetentionClock(Cluster cluster, List<Progress> all, Set<Integer> leaders, Set<String> unchecked) {
        this.cluster = cluster;
        this.leaders = leaders;
        this.unchecked = unchecked;
        this.retentions = cluster.retentions(all.stream()
                .filter(progress -> progress.backlog() > 0)
                .map(progress -> progress.partition().topic())
                .collect(Collectors.toSet()));
    }

    /** Null if nothing is unread, if nothing limits the topic, or if it cannot be told. */
    @Nullable
    Duration timeLeft(Progress progress, Instant now) {
        if (progress.backlog() == 0) {
            return null;
        }
        String topic = progress.partition().topic();
        Retention retention = retentions.get(topic);
        if (retention == null) {
            unchecked.add("The time until retention deletes records needs DescribeConfigs on topic " + topic + ".");
            return null;
        }
        return Stream.of(byAge(retention, progress.age(now)), bySize(retention, progress))
                .flatMap(Optional::stream)
                .map(left -> left.isNegative() ? Duration.ZERO : left)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private static Optional<Duration> byAge(Retention retention, @Nullable Duration age) {
        return retention.millis() < 0 || age == null
                ? Optional.empty()
                : Optional.of(Duration.ofMillis(retention.millis()).minus(age));
    }

    /** Assumes that records keep their mean size and their rate. */
    private Optional<Duration> bySize(Retention retention, Progress progress) {
        long size = retention.bytes() < 0 ? 0 : sizes().getOrDefault(progress.partition(), 0L);
        if (size == 0) {
            return Optional.empty();
        }
        double bytesPerRecord =
                (double) size / (progress.after().end() - progress.after().start());
        double roomInRecords =
                retention.bytes() / bytesPerRecord - (progress.after().end() - progress.position());
        if (roomInRecords <= 0) {
            return Optional.of(Duration.ZERO);
        }
        return progress.arrived() == 0
                ? Optional.empty()
                : Optional.of(Duration.ofMillis(Math.round(1000 * roomInRecords / progress.rateIn())));
    }

    private Map<TopicPartition, Long> sizes() {
        if (sizes == null) {
            Map<TopicPartition, Long> found = new HashMap<>();
            cluster.admin().describeLogDirs(leaders).descriptions().values().stream()
                    .flatMap(answer -> unless(ApiException.class, answer).stream())
                    .flatMap(folders -> folders.values().stream())
                    .forEach(folder -> folder.replicaInfos()
                            .forEach((partition, replica) -> found.merge(partition, replica.size(), Math::max)));
            if (found.isEmpty()) {
                unchecked.add("The time until retention.bytes deletes records needs Describe on the cluster.");
            }
            sizes = found;
        }
        return sizes;
    }
}
