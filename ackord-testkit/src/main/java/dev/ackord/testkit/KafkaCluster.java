package dev.ackord.testkit;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/** Real KRaft brokers, each in a JVM of its own on loopback ports. They and their data end with this JVM. */
public final class KafkaCluster implements AutoCloseable {
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static @Nullable KafkaCluster shared;

    private final Wiring wiring;
    private final List<Broker> brokers = new ArrayList<>();
    private final Views views = new Views(brokers);
    private @Nullable Admin admin;
    private volatile boolean isShared;

    private KafkaCluster(Wiring wiring) {
        this.wiring = wiring;
    }

    public static ClusterBuilder builder() {
        return new ClusterBuilder();
    }

    public static KafkaCluster start(int brokers) {
        return builder().brokers(brokers).start();
    }

    /** One broker for all the tests of this JVM, started on first use. Closing it does nothing. Do not kill it. */
    public static synchronized KafkaCluster shared() {
        if (shared == null) {
            shared = start(1);
            shared.isShared = true;
        }
        return shared;
    }

    /** A topic or group name that no other caller in this JVM gets. */
    public static String uniqueName(String prefix) {
        return prefix + "-" + NAMES.incrementAndGet();
    }

    static KafkaCluster start(ClusterBuilder options) {
        var cluster = new KafkaCluster(new Wiring(options));
        try {
            cluster.brokers.addAll(cluster.wiring.launch(cluster.views));
            cluster.wiring.awaitReady();
            cluster.brokers.forEach(Broker::awaitListed);
            return cluster;
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    public String bootstrapServers() {
        return addresses(Broker::address);
    }

    /** A fresh, modifiable map with what any client needs: the addresses and, if required, a super user's login. */
    public Map<String, Object> clientSettings() {
        return withAddresses(wiring.security().adminSettings());
    }

    /** Like {@link #clientSettings()}, for the principal {@code User:user}, who may do only what is allowed. */
    public Map<String, Object> userSettings() {
        return withAddresses(wiring.security().userSettings());
    }

    /** Lets the unprivileged user do these things to one resource, or to all of its type if the name is {@code *}. */
    public void allowUser(ResourceType type, String name, AclOperation... operations) {
        Security.allowUser(admin(), new ResourcePattern(type, name, PatternType.LITERAL), operations);
    }

    /** An admin client with every right, out of reach of network faults. The cluster closes it. */
    public synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(observerSettings());
        }
        return admin;
    }

    /** The network faults of a cluster that was built with {@link ClusterBuilder#faults()}. */
    public Faults faults() {
        return wiring.faults()
                .orElseThrow(() -> new IllegalStateException("This cluster has no proxies. Build it with faults()."));
    }

    /** Heals every fault, thaws and starts every broker, and waits until all replicas are in sync. */
    public void restore() {
        wiring.faults().ifPresent(Faults::healAll);
        brokers.forEach(Broker::revive);
        brokers.forEach(Broker::awaitListed);
        awaitInSync();
    }

    /** Reports changes of leader and ISR on a thread of its own, until the watch is closed. */
    public PartitionWatch watch(Consumer<PartitionState> onChange) {
        return new PartitionWatch(views, onChange);
    }

    public List<Broker> brokers() {
        return List.copyOf(brokers);
    }

    public Broker broker(int id) {
        if (id < 1 || id > brokers.size()) {
            throw new IllegalArgumentException(
                    "There is no broker " + id + ". The ids are 1 to " + brokers.size() + ".");
        }
        return brokers.get(id - 1);
    }

    /** Creates a topic with a unique name, as {@link #createTopic(String, int)} does, and returns the name. */
    public String newTopic(String prefix, int partitions) {
        String name = uniqueName(prefix);
        createTopic(name, partitions);
        return name;
    }

    /** Creates a topic with three replicas and {@code min.insync.replicas=2}, or less on a smaller cluster. */
    public void createTopic(String name, int partitions) {
        createTopic(new NewTopic(name, partitions, NodeSettings.replicas(brokers.size()))
                .configs(Map.of("min.insync.replicas", NodeSettings.minIsr(brokers.size()))));
    }

    /** Creates the topic, and waits until every running broker knows it and every leader serves it. */
    public void createTopic(NewTopic topic) {
        String name = topic.name();
        int partitions = Wait.forResult(
                "the creation of " + name, admin().createTopics(List.of(topic)).numPartitions(name));
        views.awaitAll(
                "leaders for " + name,
                view -> view.partitions(name).stream()
                                .filter(PartitionState::hasLeader)
                                .count()
                        == partitions);
        endOffsets(name);
    }

    /** Every partition of every topic, as the first broker that answers sees them. Empty if none answers. */
    public List<PartitionState> partitions() {
        return views.first().map(ClusterView::partitions).orElse(List.of());
    }

    /** The same for one topic. Empty if there is no such topic. */
    public List<PartitionState> partitions(String topic) {
        return views.first().map(view -> view.partitions(topic)).orElse(List.of());
    }

    /** The partition's leader and ISR, once all running brokers agree on them. */
    public PartitionState partition(String topic, int partition) {
        return awaitPartition(topic, partition, "to exist", state -> true);
    }

    /** The partition's leader. If that broker is dead or frozen, waits for its successor. */
    public Broker leader(String topic, int partition) {
        return broker(awaitPartition(
                        topic,
                        partition,
                        "to have a running leader",
                        state -> state.hasLeader() && broker(state.leader()).isResponsive())
                .leader());
    }

    /** Waits until exactly this many replicas are in sync. */
    public PartitionState awaitIsr(String topic, int partition, int size) {
        return awaitPartition(
                topic,
                partition,
                "to have an ISR of " + size,
                state -> state.isr().size() == size);
    }

    /** Waits until all running brokers agree on a state that meets the condition, which {@code what} describes. */
    public PartitionState awaitPartition(
            String topic, int partition, String what, Predicate<PartitionState> condition) {
        return Wait.forValue(
                topic + "-" + partition + " " + what,
                () -> views.agreed(topic, partition).filter(condition));
    }

    /** The topic's {@code min.insync.replicas}, whether its own or inherited. */
    public int minIsr(String topic) {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        var configs = Wait.forResult(
                "the settings of " + topic,
                admin().describeConfigs(List.of(resource)).all());
        return Integer.parseInt(
                configs.values().iterator().next().get("min.insync.replicas").value());
    }

    /** Waits until every replica of every topic is in sync. */
    public void awaitInSync() {
        views.awaitAll(
                "all replicas to be in sync",
                view -> view.partitions().stream().allMatch(PartitionState::isFullyInSync));
    }

    /** The high watermark of each partition: the offset after the last record that consumers may see. */
    public Map<TopicPartition, Long> endOffsets(String topic) {
        partition(topic, 0);
        Map<TopicPartition, OffsetSpec> latest = partitions(topic).stream()
                .collect(toMap(state -> new TopicPartition(topic, state.partition()), state -> OffsetSpec.latest()));
        return Wait.forResult("the end of " + topic, admin().listOffsets(latest).all()).entrySet().stream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().offset()));
    }

    /** Whether consumers can see every record that the topic's leaders hold. Until then, a count would miss some. */
    public boolean isReplicated(String topic) {
        return partitions(topic).stream()
                .allMatch(state -> state.hasLeader() && broker(state.leader()).hidesNothing(state));
    }

    /** The group's committed offset, or -1 if it has none. */
    public long committedOffset(String group, String topic, int partition) {
        var offsets = admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata();
        var committed = Wait.forResult("the offsets of " + group, offsets).get(new TopicPartition(topic, partition));
        return committed == null ? -1 : committed.offset();
    }

    /** Every committed record that the topic holds now, as text, by partition and then by offset. */
    public List<ConsumerRecord<String, String>> read(String topic) {
        return read(topic, new StringDeserializer(), new StringDeserializer());
    }

    /** Every committed record that the topic holds now, by partition and then by offset. */
    public <K, V> List<ConsumerRecord<K, V>> read(String topic, Deserializer<K> keys, Deserializer<V> values) {
        return read(topic, keys, values, IsolationLevel.READ_COMMITTED);
    }

    public <K, V> List<ConsumerRecord<K, V>> read(
            String topic, Deserializer<K> keys, Deserializer<V> values, IsolationLevel isolation) {
        return TopicReader.read(observerSettings(), topic, keys, values, isolation);
    }

    /** Kills every node and removes its data. */
    @Override
    public synchronized void close() {
        if (isShared) {
            return;
        }
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
        wiring.close();
    }

    private Map<String, Object> withAddresses(Map<String, Object> settings) {
        settings.put("bootstrap.servers", bootstrapServers());
        return settings;
    }

    private Map<String, Object> observerSettings() {
        return new HashMap<>(Map.of(
                "bootstrap.servers",
                addresses(Broker::observerAddress),
                "default.api.timeout.ms",
                (int) Wait.LIMIT.toMillis(),
                "enable.metrics.push",
                false,
                "reconnect.backoff.max.ms",
                200,
                "retry.backoff.ms",
                25,
                "retry.backoff.max.ms",
                200));
    }

    private String addresses(Function<Broker, String> address) {
        return brokers.stream().map(address).collect(joining(","));
    }
}
