package dev.ackord.internal;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import dev.ackord.Ackord;
import dev.ackord.AckordException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Creates topics that survive the loss of a broker, and tells which do not. Every call blocks. A failure is an {@link
 * AckordException} whose cause is Kafka's own.
 */
public final class Topics {
    /** The settings under which a topic is never compacted and never expires. */
    public static final Map<String, String> KEEP_EVERYTHING =
            Map.of(CLEANUP_POLICY_CONFIG, "delete", RETENTION_MS_CONFIG, "-1", RETENTION_BYTES_CONFIG, "-1");

    private static final Logger LOG = LoggerFactory.getLogger(Ackord.class);
    private static final int REPLICAS = 3;
    private static final int MIN_IN_SYNC = 2;

    /** Brokers learn of a new topic a moment after its creation was confirmed. */
    private static final Duration PROPAGATION = Duration.ofSeconds(3);

    private static final long RECHECK_MILLIS = 50;

    private final Admin admin;
    private final String servers;
    private final Duration timeout;
    private final Set<String> warnedOf;

    Topics(Admin admin, String servers, Duration timeout) {
        this(admin, servers, timeout, ConcurrentHashMap.newKeySet());
    }

    private Topics(Admin admin, String servers, Duration timeout, Set<String> warnedOf) {
        this.admin = admin;
        this.servers = servers;
        this.timeout = timeout;
        this.warnedOf = warnedOf;
    }

    /** The same, with another limit on the wait for each answer. */
    public Topics within(Duration limit) {
        return new Topics(admin, servers, limit, warnedOf);
    }

    /** Returns false if the topic exists. */
    public boolean createDurable(String name, int partitions, Map<String, String> extraConfig) {
        if (partitions < 1) {
            throw new IllegalArgumentException("A topic needs at least one partition, not " + partitions + ".");
        }
        // The controller places replicas on brokers that are down too, and may know of more than we can count.
        for (int replicas = REPLICAS; ; replicas--) {
            Map<String, String> config = new HashMap<>(extraConfig);
            config.put(MIN_IN_SYNC_REPLICAS_CONFIG, Integer.toString(Math.min(MIN_IN_SYNC, replicas)));
            config.put(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false");
            NewTopic topic = new NewTopic(name, partitions, (short) replicas).configs(config);
            try {
                await("create topic " + name, admin.createTopics(List.of(topic)).all());
                awaitVisible(name);
                return true;
            } catch (AckordException e) {
                if (e.getCause() instanceof TopicExistsException) {
                    return false;
                }
                if (!(e.getCause() instanceof InvalidReplicationFactorException) || hasBrokers(replicas)) {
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
        if (replicas < REPLICAS && !hasBrokers(REPLICAS)) {
            return Optional.empty();
        }
        List<String> faults = new ArrayList<>();
        List<String> settings = new ArrayList<>();
        List<String> commands = new ArrayList<>();
        if (replicas < MIN_IN_SYNC) {
            faults.add("one replica");
            commands.add("`kafka-reassign-partitions.sh --bootstrap-server " + servers
                    + " --execute --reassignment-json-file FILE`, where FILE gives each partition three replicas");
        }
        Config config = config(topic);
        if (config.entries().isEmpty() && warnedOf.add(topic)) {
            LOG.warn(
                    "May not read the settings of topic {}, so cannot tell whether it keeps confirmed records. Going"
                            + " on; grant DescribeConfigs on it to have it checked.",
                    topic);
        }
        if (minInSync(config).orElse(MIN_IN_SYNC) < MIN_IN_SYNC) {
            faults.add(MIN_IN_SYNC_REPLICAS_CONFIG + "=1");
            settings.add(MIN_IN_SYNC_REPLICAS_CONFIG + "=" + MIN_IN_SYNC);
        }
        if (value(config, UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG)
                .map(Boolean::parseBoolean)
                .orElse(false)) {
            faults.add(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG + "=true");
            settings.add(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG + "=false");
        }
        if (!settings.isEmpty()) {
            commands.add(alterCommand(topic, settings));
        }
        return faults.isEmpty()
                ? Optional.empty()
                : Optional.of("Topic " + topic + " can lose confirmed records: it has " + String.join(" and ", faults)
                        + ". Mend it with " + String.join(", and then ", commands) + ".");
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
        return awaitVisible(topic)
                .orElseThrow(() -> new AckordException(
                        "Topic " + topic + " does not exist. Check its name, or create it with ackord.createTopic(\""
                                + topic + "\", partitions).",
                        new UnknownTopicOrPartitionException(topic)));
    }

    /** Empty if the topic is missing. */
    public OptionalInt partitionCount(String topic) {
        return describe(topic).stream()
                .mapToInt(found -> found.partitions().size())
                .findAny();
    }

    /** Empty if the topic's settings may not be read. */
    public OptionalInt maxMessageBytes(String topic) {
        return number(config(topic), MAX_MESSAGE_BYTES_CONFIG);
    }

    /** How the topic removes records that nobody has read, and how to stop it. Empty if its settings may not be read. */
    public Optional<String> forgetfulness(String topic) {
        Config config = config(topic);
        List<String> faults = KEEP_EVERYTHING.keySet().stream()
                .sorted()
                .flatMap(key -> value(config, key)
                        .filter(value -> !value.isEmpty() && !value.equals(KEEP_EVERYTHING.get(key)))
                        .map(value -> key + "=" + value)
                        .stream())
                .toList();
        List<String> settings = KEEP_EVERYTHING.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .sorted()
                .toList();
        return faults.isEmpty()
                ? Optional.empty()
                : Optional.of("Topic " + topic + " removes old records: it has " + String.join(" and ", faults)
                        + ". Mend it with " + alterCommand(topic, settings) + ".");
    }

    private String alterCommand(String topic, List<String> settings) {
        return "`kafka-configs.sh --bootstrap-server " + servers + " --alter --topic " + topic + " --add-config "
                + String.join(",", settings) + "`";
    }

    /** For each partition that cannot take a write with acks=all just now, why not. */
    public Map<Integer, String> unwritablePartitions(String topic) {
        OptionalInt configured = minInSync(config(topic));
        Map<Integer, String> reasons = new HashMap<>();
        for (TopicPartitionInfo partition : existing(topic).partitions()) {
            int replicas = partition.replicas().size();
            int inSync = partition.isr().size();
            if (partition.leader() == null || partition.leader().isEmpty()) {
                reasons.put(partition.partition(), "the partition has no leader");
            } else if (inSync < Math.min(replicas, configured.orElse(replicas))) {
                String needed = configured.isPresent() ? "is " + configured.getAsInt() : "may ask for more";
                reasons.put(
                        partition.partition(),
                        "too few replicas are in sync (" + inSync + " of " + replicas + ", and min.insync.replicas "
                                + needed + ")");
            }
        }
        return reasons;
    }

    Collection<Node> liveBrokers() {
        return await("list the brokers", admin.describeCluster().nodes());
    }

    /** Whether the cluster has that many brokers, counting those that are down. */
    private boolean hasBrokers(int count) {
        Set<Integer> ids = new HashSet<>();
        liveBrokers().forEach(broker -> ids.add(broker.id()));
        if (ids.size() < count) {
            registeredBrokers().forEach(broker -> ids.add(broker.id()));
        }
        return ids.size() >= count;
    }

    private Collection<Node> registeredBrokers() {
        try {
            DescribeClusterOptions options = new DescribeClusterOptions().includeFencedBrokers(true);
            return await("list the brokers", admin.describeCluster(options).nodes());
        } catch (NoSuchMethodError olderClient) {
            return brokersWithReplicas();
        } catch (AckordException e) {
            if (e.getCause() instanceof UnsupportedVersionException) {
                return brokersWithReplicas();
            }
            throw e;
        }
    }

    /** Before Kafka 4.0, a broker that is down shows only in the replica lists. */
    private Collection<Node> brokersWithReplicas() {
        ListTopicsOptions internalToo = new ListTopicsOptions().listInternal(true);
        Set<String> names =
                await("list the topics", admin.listTopics(internalToo).names());
        return admin.describeTopics(names).topicNameValues().values().stream()
                .flatMap(answer -> unlessMissing("describe the topics", answer).stream())
                .flatMap(topic -> topic.partitions().stream())
                .flatMap(partition -> partition.replicas().stream())
                .toList();
    }

    private Optional<TopicDescription> awaitVisible(String topic) {
        long deadline = System.nanoTime() + PROPAGATION.toNanos();
        Optional<TopicDescription> found = describe(topic);
        while (found.isEmpty() && pauseBefore(deadline)) {
            found = describe(topic);
        }
        return found;
    }

    private Optional<TopicDescription> describe(String topic) {
        return unlessMissing(
                "describe topic " + topic,
                admin.describeTopics(List.of(topic)).allTopicNames().thenApply(all -> all.get(topic)));
    }

    /** Has no entries if the settings may not be read. */
    private Config config(String topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        long deadline = System.nanoTime() + PROPAGATION.toNanos();
        while (true) {
            try {
                Map<ConfigResource, Config> answer = await(
                        "read the settings of topic " + topic,
                        admin.describeConfigs(List.of(resource)).all());
                return Objects.requireNonNull(answer.get(resource));
            } catch (AckordException e) {
                if (e.getCause() instanceof AuthorizationException) {
                    return new Config(List.of());
                }
                if (!(e.getCause() instanceof UnknownTopicOrPartitionException) || !pauseBefore(deadline)) {
                    throw e;
                }
            }
        }
    }

    private static OptionalInt minInSync(Config config) {
        return number(config, MIN_IN_SYNC_REPLICAS_CONFIG);
    }

    private static OptionalInt number(Config config, String key) {
        return value(config, key).stream().mapToInt(Integer::parseInt).findAny();
    }

    private static Optional<String> value(Config config, String key) {
        return Optional.ofNullable(config.get(key)).map(ConfigEntry::value);
    }

    private <T> Optional<T> unlessMissing(String action, KafkaFuture<T> answer) {
        try {
            return Optional.of(await(action, answer));
        } catch (AckordException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private <T> T await(String action, KafkaFuture<T> answer) {
        try {
            return answer.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (java.util.concurrent.TimeoutException e) {
            throw failed(action, new TimeoutException("No answer in " + timeout.toMillis() + " ms"));
        } catch (ExecutionException e) {
            throw failed(action, Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    private AckordException failed(String action, Throwable cause) {
        String reason = cause.getMessage();
        if (cause instanceof TimeoutException) {
            reason = "Kafka at " + servers + " does not answer. Check that it runs, and that security.protocol is the"
                    + " one it expects.";
        } else if (cause instanceof RuntimeException unchecked) {
            reason = Clients.explain(unchecked).getMessage();
        }
        return new AckordException("Could not " + action + ": " + reason, cause);
    }

    /** Waits a moment, or returns false if the deadline has passed. */
    private static boolean pauseBefore(long deadline) {
        if (System.nanoTime() - deadline >= 0) {
            return false;
        }
        try {
            Thread.sleep(RECHECK_MILLIS);
            return true;
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
