package dev.ackord.cli.lag;

import static dev.ackord.cli.kafka.Cluster.unless;

import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.Cluster.Bound;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * The partitions of some topics at one moment.
 *
 * @param offsets missing for a partition whose leader is gone or did not answer
 * @param answerTimes how long each leader took to answer, by broker id
 */
record LogView(
        Instant time,
        Map<TopicPartition, TopicPartitionInfo> replicas,
        Map<TopicPartition, Offsets> offsets,
        Map<Integer, Duration> answerTimes) {

    record Offsets(long start, long stableEnd, long end) {}

    static LogView take(Cluster cluster, Collection<String> topics) {
        Map<TopicPartition, TopicPartitionInfo> replicas = new HashMap<>();
        cluster.admin().describeTopics(topics).topicNameValues().values().stream()
                .flatMap(answer -> unless(UnknownTopicOrPartitionException.class, answer).stream())
                .forEach(topic -> topic.partitions()
                        .forEach(info -> replicas.put(new TopicPartition(topic.name(), info.partition()), info)));

        // Each leader is asked on its own, so that one that hangs is seen, and hides nothing of the others.
        Map<Integer, List<TopicPartition>> byLeader = new HashMap<>();
        replicas.forEach((partition, info) -> leaderOf(info)
                .ifPresent(leader -> byLeader.computeIfAbsent(leader, id -> new ArrayList<>())
                        .add(partition)));
        Instant asked = Instant.now();
        Map<Integer, Inquiry> inquiries = new HashMap<>();
        byLeader.forEach((leader, partitions) -> inquiries.put(leader, new Inquiry(cluster, partitions)));

        Map<TopicPartition, Offsets> offsets = new HashMap<>();
        Map<Integer, Duration> answerTimes = new HashMap<>();
        inquiries.forEach((leader, inquiry) -> {
            offsets.putAll(inquiry.offsets());
            answerTimes.put(leader, Duration.between(asked, inquiry.answered.join()));
        });
        return new LogView(asked, replicas, offsets, answerTimes);
    }

    static Optional<Integer> leaderOf(TopicPartitionInfo partition) {
        return Optional.ofNullable(partition.leader()).map(Node::id).filter(id -> id >= 0);
    }

    private static final class Inquiry {
        private final List<TopicPartition> partitions;
        private final ListOffsetsResult starts;
        private final ListOffsetsResult stableEnds;
        private final ListOffsetsResult ends;
        private final CompletableFuture<Instant> answered;

        Inquiry(Cluster cluster, List<TopicPartition> partitions) {
            this.partitions = partitions;
            starts = cluster.requestOffsets(partitions, Bound.START);
            stableEnds = cluster.requestOffsets(partitions, Bound.STABLE_END);
            ends = cluster.requestOffsets(partitions, Bound.END);
            answered = starts.all().toCompletionStage().toCompletableFuture().handle((all, failure) -> Instant.now());
        }

        Map<TopicPartition, Offsets> offsets() {
            Map<TopicPartition, Offsets> offsets = new HashMap<>();
            for (TopicPartition partition : partitions) {
                Optional<Long> start = offset(starts, partition);
                Optional<Long> stableEnd = offset(stableEnds, partition);
                Optional<Long> end = offset(ends, partition);
                if (start.isPresent() && stableEnd.isPresent() && end.isPresent()) {
                    offsets.put(partition, new Offsets(start.get(), Math.min(stableEnd.get(), end.get()), end.get()));
                }
            }
            return offsets;
        }

        private static Optional<Long> offset(ListOffsetsResult answer, TopicPartition partition) {
            return unless(RetriableException.class, answer.partitionResult(partition))
                    .map(ListOffsetsResultInfo::offset);
        }
    }
}
