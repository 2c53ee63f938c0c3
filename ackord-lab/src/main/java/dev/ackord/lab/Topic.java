package dev.ackord.lab;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.ackord.Ackord;
import dev.ackord.testkit.Broker;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.PartitionState;
import dev.ackord.testkit.PartitionWatch;
import dev.ackord.testkit.Wait;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;

/** A run's topic. Whatever concerns one partition concerns partition 0. */
public final class Topic {
    private static final String MIN_ISR = "min.insync.replicas";

    private final Run run;
    private final KafkaCluster cluster;
    private final String name;
    private final PartitionWatch watch;

    Topic(Run run) {
        this.run = run;
        this.cluster = run.cluster();
        this.name = run.topicName();
        this.watch = cluster.watch(this::record);
        run.atEnd(watch::close);
    }

    void create(int partitions) {
        if (run.setup().usesAckord()) {
            try (Ackord ackord = Ackord.connect(cluster.clientSettings())) {
                ackord.createTopic(name, partitions);
            }
        } else {
            Map<String, String> settings = run.settings(Side.TOPIC);
            settings.putIfAbsent(MIN_ISR, "2");
            settings.putIfAbsent(Side.REPLICATION_FACTOR, String.valueOf(Lab.BROKERS));
            createWith(partitions, settings);
        }
        announce("The topic has ");
    }

    void autoCreate() {
        Map<String, String> settings = run.settings(Side.TOPIC);
        if (settings.isEmpty()) {
            try (var producer =
                    new KafkaProducer<String, String>(run.producerConfig().originals())) {
                producer.partitionsFor(name);
            }
            announce("A producer names a missing topic, and the brokers create it with ");
        } else {
            createWith(1, settings);
            announce("The topic has the given settings over the brokers' defaults: ");
        }
    }

    private void createWith(int partitions, Map<String, String> settings) {
        Optional<Short> replicas = Optional.ofNullable(settings.remove(Side.REPLICATION_FACTOR))
                .map(String::strip)
                .map(Short::valueOf);
        cluster.createTopic(new NewTopic(name, Optional.of(partitions), replicas).configs(settings));
    }

    private void announce(String opening) {
        int replicas = state().replicas().size();
        int partitions = cluster.endOffsets(name).size();
        run.say(opening + Words.count(partitions, "partition") + ", " + Words.count(replicas, "replica") + " and "
                + MIN_ISR + "=" + cluster.minIsr(name) + ".");
    }

    public Broker leader() {
        return cluster.leader(name, 0);
    }

    public List<Broker> followers() {
        PartitionState state = state();
        return state.replicas().stream()
                .filter(id -> id != state.leader())
                .map(cluster::broker)
                .toList();
    }

    public boolean isOffline() {
        return !state().hasLeader();
    }

    /** Whether a write with {@code acks=all} can succeed now. */
    public boolean hasEnoughReplicas() {
        return state().acceptsWrites(cluster.minIsr(name));
    }

    /** Waits until the leader holds a record that the followers do not. */
    public void awaitUnreplicated() {
        run.require(!followers().isEmpty(), "the topic has no follower to cut off");
        Wait.until(
                "the leader to get ahead of its followers",
                () -> !cluster.isReplicated(name) || state().isr().size() == 1);
    }

    public void awaitIsr(int size) {
        cluster.awaitIsr(name, 0, size);
    }

    /** Waits until the leader holds at least this many records, and the followers have all that it holds. */
    public void awaitReplicated(int records) {
        Wait.until(records + " records to be replicated", () -> end() >= records);
        awaitReplicated();
    }

    /** Asks the brokers for this many partitions, and throws Kafka's error if they refuse. */
    public void resize(int partitions) {
        Wait.forResult(
                "new partitions",
                cluster.admin()
                        .createPartitions(Map.of(name, NewPartitions.increaseTo(partitions)))
                        .all());
        cluster.leader(name, partitions - 1);
        run.tell(Event.Kind.FAULT, "The topic grows to " + partitions + " partitions.");
    }

    /** The ids that a {@code read_committed} reader finds. */
    public List<String> ids() {
        return cluster.read(name).stream().map(ConsumerRecord::value).toList();
    }

    /** Notes how many keys have records in more than one partition. */
    public void observeMovedKeys() {
        Map<String, Set<Integer>> partitionsOfKey = cluster.read(name).stream()
                .collect(groupingBy(ConsumerRecord::key, mapping(ConsumerRecord::partition, toSet())));
        int moved = (int) partitionsOfKey.values().stream()
                .filter(partitions -> partitions.size() > 1)
                .count();
        run.observe(Measure.KEYS_MOVED, moved);
        run.say(
                moved == 0
                        ? "No key has moved to another partition."
                        : Words.count(moved, "key") + " moved to another partition.");
    }

    void awaitReplicated() {
        Wait.until("the followers to catch up", () -> cluster.isReplicated(name));
    }

    void lookNow() {
        watch.lookNow();
    }

    void delete() {
        List<String> own = cluster.partitions().stream()
                .map(PartitionState::topic)
                .filter(topic -> topic.equals(name) || topic.equals(name + Group.DEAD_LETTER_SUFFIX))
                .distinct()
                .toList();
        Wait.forResult(
                "the removal of " + name, cluster.admin().deleteTopics(own).all());
    }

    private long end() {
        return cluster.endOffsets(name).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private PartitionState state() {
        return cluster.partition(name, 0);
    }

    private void record(PartitionState state) {
        if (state.topic().equals(name) && state.partition() == 0) {
            Recorder recorder = run.recorder();
            recorder.addIfChanged(
                    Event.Kind.LEADER, state.hasLeader() ? String.valueOf(state.leader()) : Event.NO_LEADER);
            recorder.addIfChanged(Event.Kind.ISR, state.isr().toString());
        }
    }
}
