package dev.ackord.internal.engine;

import static dev.ackord.internal.engine.Wakeups.despite;

import dev.ackord.internal.offsets.Checkpoint;
import dev.ackord.internal.offsets.CommitMetadata;
import dev.ackord.internal.offsets.DoneSet;
import dev.ackord.internal.offsets.TopicMark;
import dev.ackord.listen.Listener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works out where newly assigned partitions begin: at the group's commit, or else where the user's policy says. */
final class StartFinder {
    static final Duration TIMEOUT = Duration.ofSeconds(5);
    /** Forces the beginning of the log, unless the commit is known to belong to the topic as it is now. */
    static final long RECREATED = -1;

    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);

    record Start(TopicPartition id, Checkpoint checkpoint, boolean committed, int firstPartitionCount) {}

    private final Consumer<?, ?> consumer;
    private final StartPolicy policy;
    private boolean warnedOfForeignMetadata;

    StartFinder(Consumer<?, ?> consumer, StartPolicy policy) {
        this.consumer = consumer;
        this.policy = policy;
    }

    /**
     * For partitions of one topic. It leaves out those that have no commit and no leader to ask.
     *
     * @param forced offsets to start at whatever was committed; 0 stands for the beginning of the log, and see {@link #RECREATED}
     */
    List<Start> find(String topic, TopicMark mark, Set<TopicPartition> wanted, Map<TopicPartition, Long> forced) {
        List<PartitionInfo> partitions = despite(() -> consumer.partitionsFor(topic, TIMEOUT));
        Map<TopicPartition, OffsetAndMetadata> commits = committed(wanted);
        if (policy != StartPolicy.EARLIEST && commits.size() < wanted.size()) {
            commits.putAll(committed(ids(partitions)));
        }
        int firstCount = commits.values().stream()
                .flatMap(commit -> CommitMetadata.of(commit).stream())
                .mapToInt(CommitMetadata::firstPartitionCount)
                .min()
                .orElse(Math.max(
                        partitions.size(),
                        wanted.stream().mapToInt(id -> id.partition() + 1).max().orElse(0)));
        Set<TopicPartition> leaderless = ids(partitions.stream()
                .filter(partition ->
                        partition.leader() == null || partition.leader().isEmpty())
                .toList());

        List<Start> starts = new ArrayList<>();
        Map<StartPolicy, Set<TopicPartition>> uncommitted = new HashMap<>();
        for (TopicPartition id : wanted) {
            OffsetAndMetadata commit = commits.get(id);
            Long offset = forcedStart(id, forced.get(id), commit, mark);
            if (offset == null && commit != null) {
                starts.add(new Start(id, checkpoint(id, commit), true, firstCount));
            } else if (offset != null && offset > 0) {
                starts.add(new Start(id, Checkpoint.at(offset), false, firstCount));
            } else if (!leaderless.contains(id)) {
                // All of a partition that was added while the group read the topic is news to the group.
                boolean whole = offset != null || id.partition() >= firstCount;
                uncommitted
                        .computeIfAbsent(whole ? StartPolicy.EARLIEST : policy, unused -> new HashSet<>())
                        .add(id);
            }
        }
        uncommitted.forEach((where, ids) -> despite(() -> where.offsets(consumer, ids, TIMEOUT))
                .forEach((id, offset) -> starts.add(new Start(id, Checkpoint.at(offset), false, firstCount))));
        return starts;
    }

    private static @Nullable Long forcedStart(
            TopicPartition id, @Nullable Long forced, @Nullable OffsetAndMetadata commit, TopicMark mark) {
        TopicMark stored = Optional.ofNullable(commit)
                .flatMap(CommitMetadata::of)
                .map(CommitMetadata::topic)
                .orElse(TopicMark.UNKNOWN);
        if (forced == null && mark.replaces(stored)) {
            LOG.error(
                    "The commit of {} belongs to a topic that was deleted. Reading the new one from its beginning.",
                    id);
            return RECREATED;
        }
        boolean isCurrent = stored.equals(mark) && !mark.equals(TopicMark.UNKNOWN);
        return forced != null && forced == RECREATED && isCurrent ? null : forced;
    }

    private Map<TopicPartition, OffsetAndMetadata> committed(Set<TopicPartition> ids) {
        Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>(despite(() -> consumer.committed(ids, TIMEOUT)));
        commits.values().removeIf(Objects::isNull);
        return commits;
    }

    private Checkpoint checkpoint(TopicPartition id, OffsetAndMetadata commit) {
        Optional<CommitMetadata> metadata = CommitMetadata.of(commit);
        if (metadata.isEmpty() && !commit.metadata().isEmpty() && !warnedOfForeignMetadata) {
            warnedOfForeignMetadata = true;
            LOG.warn(
                    "The commit of {} carries metadata that is not Ackord's, or not for this offset. Starting at offset"
                            + " {}; records above it may be handled again.",
                    id,
                    commit.offset());
        }
        return new Checkpoint(
                commit.offset(),
                commit.leaderEpoch().orElse(Checkpoint.NO_EPOCH),
                metadata.map(CommitMetadata::done).orElse(DoneSet.EMPTY),
                metadata.map(CommitMetadata::leaderEpoch).orElse(Checkpoint.NO_EPOCH));
    }

    private static Set<TopicPartition> ids(List<PartitionInfo> partitions) {
        return partitions.stream()
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .collect(Collectors.toSet());
    }
}
