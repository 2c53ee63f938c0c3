package dev.ackord.cli.doctor;

import static java.util.Objects.requireNonNull;

import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.Groups;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;

/** Reads a cluster in bulk and changes nothing. What it may not or cannot read becomes a finding that says so. */
final class ClusterAudit {
    static final Place CLUSTER = Place.inCluster("cluster");

    private final Cluster cluster;
    private final Admin admin;
    private final List<Finding> findings = new ArrayList<>();
    private final Answers answers = new Answers(findings);
    private final List<TopicAudit.Tolerance> tolerances = new ArrayList<>();
    private final Map<String, TopicDescription> topics = new TreeMap<>();

    private ClusterAudit(Cluster cluster) {
        this.cluster = cluster;
        this.admin = cluster.admin();
    }

    static ClusterAudit of(Cluster cluster) throws InterruptedException, ExecutionException {
        ClusterAudit audit = new ClusterAudit(cluster);
        audit.brokers();
        audit.topics();
        new GroupsAudit(cluster, audit.topics, audit.answers).check();
        return audit;
    }

    List<Finding> findings() {
        return findings;
    }

    List<TopicAudit.Tolerance> tolerances() {
        return tolerances;
    }

    private void brokers() throws InterruptedException, ExecutionException {
        List<ConfigResource> brokers = admin.describeCluster().nodes().get().stream()
                .sorted(Comparator.comparing(Node::id))
                .map(node -> new ConfigResource(ConfigResource.Type.BROKER, node.idString()))
                .toList();
        Map<ConfigResource, KafkaFuture<Config>> configs =
                admin.describeConfigs(brokers).values();
        for (ConfigResource broker : brokers) {
            Place place = Place.inCluster("broker " + broker.name());
            answers.await(
                            requireNonNull(configs.get(broker)),
                            place,
                            "Auto-creation and the broker's defaults",
                            "DescribeConfigs on the cluster")
                    .ifPresent(config -> {
                        List<Setting> settings = config.entries().stream()
                                .filter(entry -> entry.value() != null && !entry.isDefault())
                                .filter(entry -> Role.AUDITED_KEYS.contains(entry.name())
                                        || entry.name().startsWith("replica.fetch."))
                                .map(entry -> new Setting(entry.name(), entry.value(), place))
                                .toList();
                        findings.addAll(new BrokerRules(new Component(Role.BROKER, place, settings)).check());
                    });
        }
    }

    private void topics() throws InterruptedException, ExecutionException {
        Set<String> names = admin.listTopics(new ListTopicsOptions().listInternal(true))
                .names()
                .get();
        var descriptions = admin.describeTopics(names).topicNameValues();
        var configs = admin.describeConfigs(
                        names.stream().map(Cluster::topicResource).toList())
                .values();
        for (String name : new TreeSet<>(names)) {
            Place place = Place.inCluster("topic " + name);
            Optional<TopicDescription> topic = answers.await(
                    requireNonNull(descriptions.get(name)), place, "The topic's replicas", "Describe on the topic");
            if (topic.isPresent()) {
                topics.put(name, topic.get());
                TopicAudit audit = new TopicAudit(
                        topic.get(),
                        answers.await(
                                requireNonNull(configs.get(Cluster.topicResource(name))),
                                place,
                                "min.insync.replicas and unclean election",
                                "DescribeConfigs on the topic"));
                findings.addAll(audit.check());
                tolerances.add(audit.tolerance());
            }
        }
        // A broker leaves out, without a word, whatever the user may not describe.
        if (!new Groups(cluster).areAllVisible()) {
            findings.add(Rule.UNCHECKED.at(
                    CLUSTER,
                    null,
                    "Topics and groups that this user may not describe are unchecked: each needs Describe on it.",
                    "Grant Describe on the cluster, and on every topic and group."));
        }
    }
}
