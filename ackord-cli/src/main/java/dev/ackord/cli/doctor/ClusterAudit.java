package dev.ackord.cli.doctor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsResult;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;

/** Reads a cluster in bulk and changes nothing. What it may not or cannot read becomes a finding that says so. */
final class ClusterAudit {
    private static final String OFFSETS_TOPIC = "__consumer_offsets";
    private static final Place CLUSTER = Place.inCluster("cluster");

    private final Admin admin;
    private final List<Finding> findings = new ArrayList<>();
    private final List<TopicAudit.Tolerance> tolerances = new ArrayList<>();
    private final Map<String, TopicDescription> topics = new TreeMap<>();

    private ClusterAudit(Admin admin) {
        this.admin = admin;
    }

    static ClusterAudit of(Admin admin) throws InterruptedException, ExecutionException {
        ClusterAudit audit = new ClusterAudit(admin);
        audit.brokers();
        audit.topics();
        audit.groups();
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
            answer(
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
                        names.stream().map(ClusterAudit::topicResource).toList())
                .values();
        for (String name : new TreeSet<>(names)) {
            Place place = Place.inCluster("topic " + name);
            Optional<TopicDescription> topic = answer(
                    requireNonNull(descriptions.get(name)), place, "The topic's replicas", "Describe on the topic");
            if (topic.isPresent()) {
                topics.put(name, topic.get());
                TopicAudit audit = new TopicAudit(
                        topic.get(),
                        answer(
                                requireNonNull(configs.get(topicResource(name))),
                                place,
                                "min.insync.replicas and unclean election",
                                "DescribeConfigs on the topic"));
                findings.addAll(audit.check());
                tolerances.add(audit.tolerance());
            }
        }
        // A broker leaves out, without a word, whatever the user may not describe.
        Set<AclOperation> rights = admin.describeCluster(new DescribeClusterOptions().includeAuthorizedOperations(true))
                .authorizedOperations()
                .get();
        if (rights != null && !rights.contains(AclOperation.DESCRIBE)) {
            findings.add(Rule.UNCHECKED.at(
                    CLUSTER,
                    null,
                    "Topics and groups that this user may not describe are unchecked: each needs Describe on it.",
                    "Grant Describe on the cluster, and on every topic and group."));
        }
    }

    private void groups() throws InterruptedException {
        List<GroupListing> groups = answer(
                        admin.listGroups(ListGroupsOptions.forConsumerGroups()).all(),
                        CLUSTER,
                        "Consumer groups",
                        "Describe on each group")
                .orElse(List.of())
                .stream()
                .sorted(Comparator.comparing(GroupListing::groupId))
                .toList();
        if (groups.isEmpty()) {
            return;
        }
        if (!topics.containsKey(OFFSETS_TOPIC)) {
            findings.add(Rule.UNCHECKED.at(
                    Place.inCluster("topic " + OFFSETS_TOPIC),
                    null,
                    "The internal topics are unchecked: they need Describe and DescribeConfigs on " + OFFSETS_TOPIC
                            + " and __transaction_state.",
                    "Grant both rights on those topics."));
        }
        ListConsumerGroupOffsetsResult offsets = admin.listConsumerGroupOffsets(groups.stream()
                .collect(Collectors.toMap(
                        GroupListing::groupId, group -> new ListConsumerGroupOffsetsSpec(), (one, other) -> one)));
        Map<String, Map<TopicPartition, Long>> commits = new HashMap<>();
        for (GroupListing group : groups) {
            Map<TopicPartition, Long> committed = commits.computeIfAbsent(group.groupId(), id -> new HashMap<>());
            answer(
                            offsets.partitionsToOffsetAndMetadata(group.groupId()),
                            Place.inCluster("group " + group.groupId()),
                            "The group's offsets",
                            "Describe on the group")
                    .ifPresent(found -> found.forEach((partition, offset) -> {
                        if (offset != null) {
                            committed.put(partition, offset.offset());
                        }
                    }));
        }
        // Read after the commits, so that no commit of a busy group lies past the end.
        Map<TopicPartition, GroupAudit.Range> logs = logs(commits.values().stream()
                .flatMap(committed -> committed.keySet().stream())
                .map(TopicPartition::topic)
                .collect(Collectors.toSet()));
        for (GroupListing group : groups) {
            boolean isEmpty = group.groupState().equals(Optional.of(GroupState.EMPTY));
            findings.addAll(
                    new GroupAudit(group.groupId(), isEmpty, commits.getOrDefault(group.groupId(), Map.of()), logs)
                            .check());
        }
    }

    private Map<TopicPartition, GroupAudit.Range> logs(Set<String> names) throws InterruptedException {
        List<TopicPartition> partitions = topics.values().stream()
                .filter(topic -> names.contains(topic.name()))
                .flatMap(topic -> topic.partitions().stream()
                        .filter(partition -> partition.leader() != null
                                && !partition.leader().isEmpty())
                        .map(partition -> new TopicPartition(topic.name(), partition.partition())))
                .toList();
        ListOffsetsResult starts = listOffsets(partitions, OffsetSpec.earliest());
        ListOffsetsResult ends = listOffsets(partitions, OffsetSpec.latest());
        Map<TopicPartition, GroupAudit.Range> logs = new HashMap<>();
        for (TopicPartition partition : partitions) {
            Place place = Place.inCluster("topic " + partition.topic());
            var start =
                    answer(starts.partitionResult(partition), place, "The groups' positions", "Describe on the topic");
            var end = answer(ends.partitionResult(partition), place, "The groups' positions", "Describe on the topic");
            if (start.isPresent() && end.isPresent()) {
                logs.put(
                        partition,
                        new GroupAudit.Range(start.get().offset(), end.get().offset()));
            }
        }
        return logs;
    }

    private ListOffsetsResult listOffsets(Collection<TopicPartition> partitions, OffsetSpec spec) {
        return admin.listOffsets(
                partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> spec)));
    }

    private <T> Optional<T> answer(KafkaFuture<T> future, Place place, String what, String right)
            throws InterruptedException {
        try {
            return Optional.of(future.get());
        } catch (ExecutionException e) {
            if (e.getCause() instanceof AuthorizationException) {
                findings.add(Rule.UNCHECKED.at(
                        place, null, what + " are unchecked: that needs " + right + ".", "Grant " + right + "."));
            } else {
                findings.add(Rule.NO_ANSWER.at(
                        place,
                        null,
                        what + " are unchecked: the cluster answered with "
                                + requireNonNullElse(e.getCause(), e).getClass().getSimpleName() + ".",
                        "Run again when all brokers are up, or with a longer --timeout."));
            }
            return Optional.empty();
        }
    }

    private static ConfigResource topicResource(String name) {
        return new ConfigResource(ConfigResource.Type.TOPIC, name);
    }
}
