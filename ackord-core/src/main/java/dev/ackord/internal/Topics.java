package dev.ackord.internal;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import dev.ackord.Ackord;
import dev.ackord.AckordException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Creates topics that survive the loss of a broker, and looks up those that exist. Every call blocks. A failure is an {@link
 * AckordException} whose cause is Kafka's own.
 */
public final class Topics {
    /** The settings under which a topic is never compacted and never expires. */
    public static final Map<String, String> KEEP_EVERYTHING =
            Map.of(CLEANUP_POLICY_CONFIG, "delete", RETENTION_MS_CONFIG, "-1", RETENTION_BYTES_CONFIG, "-1");

    private static final Logger LOG = LoggerFactory.getLogger(Ackord.class);
    private static final int REPLICAS = 3;

    /** Brokers learn of a new topic a moment after its creation was confirmed. */
    private static final Duration PROPAGATION = Duration.ofSeconds(3);

    private static final long RECHECK_MILLIS = 50;

    private final Admin admin;
    private final Answers answers;
    private final Brokers brokers;
    private final Set<String> warnedOf;

    Topics(Admin admin, Answers answers) {
        this(admin, answers, ConcurrentHashMap.newKeySet());
    }

    private Topics(Admin admin, Answers answers, Set<String> warnedOf) {
        this.admin = admin;
        this.answers = answers;
        this.brokers = new Brokers(admin, answers);
        this.warnedOf = warnedOf;
    }

    /** The same, with another limit on the wait for each answer. */
    public Topics within(Duration limit) {
        return new Topics(admin, answers.within(limit), warnedOf);
    }

    /** Returns false if the topic exists. */
    public boolean createDurable(String name, int partitions, Map<String, String> extraConfig) {
        if (partitions < 1) {
            throw new IllegalArgumentException("A topic needs at least one partition, not " + partitions + ".");
        }
        // The controller places replicas on brokers that are down too, and may know of more than we can count.
        for (int replicas = REPLICAS; ; replicas--) {
            Map<String, String> config = new HashMap<>(extraConfig);
            config.put(MIN_IN_SYNC_REPLICAS_CONFIG, Integer.toString(Math.min(TopicSettings.MIN_IN_SYNC, replicas)));
            config.put(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false");
            NewTopic topic = new NewTopic(name, partitions, (short) replicas).configs(config);
            try {
                answers.await(
                        "create topic " + name,
                        admin.createTopics(List.of(topic)).all());
                onceVisible(() -> describe(name));
                return true;
            } catch (AckordException e) {
                if (e.getCause() instanceof TopicExistsException) {
                    return false;
                }
                if (!(e.getCause() instanceof InvalidReplicationFactorException) || brokers.areAtLeast(replicas)) {
                    throw e;
                }
            }
        }
    }

    /** Why the topic may lose confirmed records, and how to mend it. Empty on a cluster of under three brokers. */
    public Optional<String> weakness(String topic) {
        int replicas = existing(topic).partitions().stream()
                .mapToInt(partition -> partition.replicas().size())
                .min()
                .orElse(0);
        if (replicas < REPLICAS && !brokers.areAtLeast(REPLICAS)) {
            return Optional.empty();
        }
        TopicSettings settings = settings(topic);
        if (!settings.areReadable() && warnedOf.add(topic)) {
            LOG.warn(
                    "May not read the settings of topic {}, so cannot tell whether it keeps confirmed records. Going"
                            + " on; grant DescribeConfigs on it to have it checked.",
                    topic);
        }
        return settings.weakness(replicas);
    }

    /** Throws if the topic is missing or has a {@link #weakness}. */
    public void requireDurable(String topic) {
        Optional<String> weakness = weakness(topic);
        if (weakness.isPresent()) {
            throw new WeakTopicException(weakness.get());
        }
    }

    /** Throws if the topic is missing. Unlike a producer's look at a topic, this never makes a broker create it. */
    public TopicDescription existing(String topic) {
        return onceVisible(() -> describe(topic)).orElseThrow(() -> missing(topic));
    }

    /** Empty if the topic is missing. */
    public OptionalInt partitionCount(String topic) {
        return describe(topic).stream()
                .mapToInt(found -> found.partitions().size())
                .findAny();
    }

    /** Empty if the topic's settings may not be read. */
    public OptionalInt maxMessageBytes(String topic) {
        return settings(topic).maxMessageBytes();
    }

    /** How the topic removes records that nobody has read, and how to stop it. Empty if its settings may not be read. */
    public Optional<String> forgetfulness(String topic) {
        return settings(topic).forgetfulness();
    }

    /** For each partition that cannot take a write with acks=all just now, why not. */
    public Map<Integer, String> unwritablePartitions(String topic) {
        TopicSettings settings = settings(topic);
        Map<Integer, String> reasons = new HashMap<>();
        for (TopicPartitionInfo partition : existing(topic).partitions()) {
            settings.obstacle(partition).ifPresent(reason -> reasons.put(partition.partition(), reason));
        }
        return reasons;
    }

    private Optional<TopicDescription> describe(String topic) {
        return answers.unlessMissing(
                "describe topic " + topic,
                admin.describeTopics(List.of(topic)).allTopicNames().thenApply(all -> all.get(topic)));
    }

    private TopicSettings settings(String topic) {
        Config config = onceVisible(() -> config(topic)).orElseThrow(() -> missing(topic));
        return new TopicSettings(topic, config, answers.servers());
    }

    private Optional<Config> config(String topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        try {
            return answers.unlessMissing(
                    "read the settings of topic " + topic,
                    admin.describeConfigs(List.of(resource)).all().thenApply(all -> all.get(resource)));
        } catch (AckordException e) {
            if (e.getCause() instanceof AuthorizationException) {
                return Optional.of(new Config(List.of()));
            }
            throw e;
        }
    }

    /** Asks again while the topic seems to be missing, in case it is new. */
    private static <T> Optional<T> onceVisible(Supplier<Optional<T>> question) {
        long deadline = System.nanoTime() + PROPAGATION.toNanos();
        Optional<T> answer = question.get();
        while (answer.isEmpty() && System.nanoTime() - deadline < 0) {
            try {
                Thread.sleep(RECHECK_MILLIS);
            } catch (InterruptedException e) {
                throw new InterruptException(e);
            }
            answer = question.get();
        }
        return answer;
    }

    private static AckordException missing(String topic) {
        return new AckordException(
                "Topic " + topic + " does not exist. Check its name, or create it with ackord.createTopic(\"" + topic
                        + "\", partitions).",
                new UnknownTopicOrPartitionException(topic));
    }
}
