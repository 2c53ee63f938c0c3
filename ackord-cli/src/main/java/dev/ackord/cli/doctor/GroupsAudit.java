package dev.ackord.cli.doctor;

import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.Cluster.Bound;
import dev.ackord.cli.kafka.RangeReader.Range;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsResult;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;

/** Reads every consumer group's commits, and the ends of the topics that they read. */
record GroupsAudit(Cluster cluster, Map<String, TopicDescription> topics, Answers answers) {
    private static final String OFFSETS_TOPIC = "__consumer_offsets";

    void check() throws InterruptedException {
        List<GroupListing> groups = answers
                .await(
                        cluster.admin()
                                .listGroups(ListGroupsOptions.forConsumerGroups())
                                .all(),
                        ClusterAudit.CLUSTER,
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
            answers.findings()
                    .add(Rule.UNCHECKED.at(
                            Place.inCluster("topic " + OFFSETS_TOPIC),
                            null,
                            "The internal topics are unchecked: they need Describe and DescribeConfigs on "
                                    + OFFSETS_TOPIC + " and __transaction_state.",
                            "Grant both rights on those topics."));
        }
        ListConsumerGroupOffsetsResult offsets = cluster.admin()
                .listConsumerGroupOffsets(groups.stream()
                        .collect(Collectors.toMap(
                                GroupListing::groupId,
                                group -> new ListConsumerGroupOffsetsSpec(),
                                (one, other) -> one)));
        Map<String, Map<TopicPartition, Long>> commits = new HashMap<>();
        for (GroupListing group : groups) {
            Map<TopicPartition, Long> committed = commits.computeIfAbsent(group.groupId(), id -> new HashMap<>());
            answers.await(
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
        Map<String, Map<TopicPartition, Range>> logs = logs(commits.values().stream()
                .flatMap(committed -> committed.keySet().stream())
                .map(TopicPartition::topic)
                .collect(Collectors.toSet()));
        for (GroupListing group : groups) {
            boolean isEmpty = group.groupState().equals(Optional.of(GroupState.EMPTY));
            answers.findings()
                    .addAll(new GroupAudit(
                                    group.groupId(), isEmpty, commits.getOrDefault(group.groupId(), Map.of()), logs)
                            .check());
        }
    }

    private Map<String, Map<TopicPartition, Range>> logs(Set<String> names) throws InterruptedException {
        List<TopicPartition> partitions = topics.values().stream()
                .filter(topic -> names.contains(topic.name()))
                .flatMap(topic -> topic.partitions().stream()
                        .filter(partition -> partition.leader() != null
                                && !partition.leader().isEmpty())
                        .map(partition -> new TopicPartition(topic.name(), partition.partition())))
                .toList();
        ListOffsetsResult starts = cluster.requestOffsets(partitions, Bound.START);
        ListOffsetsResult ends = cluster.requestOffsets(partitions, Bound.END);
        Map<String, Map<TopicPartition, Range>> logs = new HashMap<>();
        for (TopicPartition partition : partitions) {
            Place place = Place.inCluster("topic " + partition.topic());
            var start = answers.await(
                    starts.partitionResult(partition), place, "The groups' positions", "Describe on the topic");
            var end = answers.await(
                    ends.partitionResult(partition), place, "The groups' positions", "Describe on the topic");
            if (start.isPresent() && end.isPresent()) {
                logs.computeIfAbsent(partition.topic(), none -> new HashMap<>())
                        .put(
                                partition,
                                new Range(start.get().offset(), end.get().offset()));
            }
        }
        return logs;
    }
}
