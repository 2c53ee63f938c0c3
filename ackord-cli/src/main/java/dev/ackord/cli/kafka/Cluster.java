package dev.ackord.cli.kafka;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.ClusterOptions;
import dev.ackord.cli.common.Suggestions;
import dev.ackord.cli.kafka.RangeReader.Range;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A connection to the cluster that the user named. Calls block, and throw Kafka's own exceptions. */
public final class Cluster implements AutoCloseable {
    private final ClusterOptions options;
    private final Admin admin;

    public Cluster(ClusterOptions options) {
        this.options = options;
        this.admin = Connector.connect(options);
    }

    /** The three offsets that bound what a partition holds. */
    public enum Bound {
        START,
        /** Where the first open transaction begins, and otherwise the end. */
        STABLE_END,
        END
    }

    public Admin admin() {
        return admin;
    }

    public Duration timeout() {
        return options.timeout();
    }

    public Map<String, Object> settings() {
        return options.settings();
    }

    public Set<String> topicNames() {
        return await(admin.listTopics().names());
    }

    /** Describes a topic that the user named. */
    public TopicDescription topic(String name) {
        return findTopic(name)
                .orElseThrow(() -> CliException.badInput(
                        "There is no topic '" + name + "'." + Suggestions.didYouMean(name, topicNames())));
    }

    public Optional<TopicDescription> findTopic(String name) {
        try {
            return unless(
                    UnknownTopicOrPartitionException.class,
                    admin.describeTopics(List.of(name)).allTopicNames().thenApply(all -> all.get(name)));
        } catch (AuthorizationException e) {
            throw CliException.denied("this user has no right on the topic '" + name + "'.", e);
        }
    }

    /** Empty without the right DescribeConfigs on the topic. */
    public Optional<Retention> retention(String topic) {
        return Optional.ofNullable(retentions(List.of(topic)).get(topic));
    }

    /** Asks once for all topics, and leaves out those on which the right DescribeConfigs is missing. */
    public Map<String, Retention> retentions(Collection<String> topics) {
        Map<String, Retention> found = new HashMap<>();
        admin.describeConfigs(topics.stream().map(Cluster::topicResource).toList())
                .values()
                .forEach((topic, answer) -> unless(AuthorizationException.class, answer)
                        .ifPresent(config -> found.put(topic.name(), Retention.of(config))));
        return found;
    }

    public static ConfigResource topicResource(String name) {
        return new ConfigResource(ConfigResource.Type.TOPIC, name);
    }

    public Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, Bound bound) {
        return await(requestOffsets(partitions, bound).all()).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().offset()));
    }

    /** What each partition holds for a consumer of committed records. */
    public Map<TopicPartition, Range> readableRanges(Collection<TopicPartition> partitions) {
        Map<TopicPartition, Long> starts = offsets(partitions, Bound.START);
        Map<TopicPartition, Range> ranges = new HashMap<>();
        offsets(partitions, Bound.STABLE_END)
                .forEach((partition, end) -> ranges.put(partition, new Range(starts.getOrDefault(partition, 0L), end)));
        return ranges;
    }

    public ListOffsetsResult requestOffsets(Collection<TopicPartition> partitions, Bound bound) {
        OffsetSpec spec = bound == Bound.START ? OffsetSpec.earliest() : OffsetSpec.latest();
        IsolationLevel isolation =
                bound == Bound.STABLE_END ? IsolationLevel.READ_COMMITTED : IsolationLevel.READ_UNCOMMITTED;
        return admin.listOffsets(
                partitions.stream().collect(Collectors.toMap(Function.identity(), partition -> spec)),
                new ListOffsetsOptions(isolation));
    }

    /** A consumer of committed records that belongs to no group, whatever the user's settings say. */
    KafkaConsumer<byte[], byte[]> newReader(int bytesPerPartition) {
        Map<String, Object> settings = settings();
        settings.keySet().removeIf(key -> key.startsWith("group.") || key.startsWith("interceptor."));
        settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        settings.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, bytesPerPartition);
        settings.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 8 << 20);
        settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 50);
        settings.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 500);
        return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    public static List<TopicPartition> partitionsOf(TopicDescription topic) {
        return topic.partitions().stream()
                .map(partition -> new TopicPartition(topic.name(), partition.partition()))
                .toList();
    }

    public static <T> T await(KafkaFuture<T> answer) {
        try {
            return answer.get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
        }
    }

    /** Waits for the answer, and is empty if it is a failure of the expected kind. */
    public static <T> Optional<T> unless(Class<? extends KafkaException> expected, KafkaFuture<T> answer) {
        try {
            return Optional.ofNullable(await(answer));
        } catch (KafkaException e) {
            if (expected.isInstance(e)) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
