package dev.ackord.cli.kafka;

import static dev.ackord.cli.kafka.Cluster.await;
import static dev.ackord.cli.kafka.Cluster.unless;

import dev.ackord.cli.common.CliException;
import dev.ackord.internal.offsets.CommitMetadata;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsResult;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Finds consumer groups and their commits. */
public final class Groups {
    private final Admin admin;

    public Groups(Cluster cluster) {
        this.admin = cluster.admin();
    }

    /** A group that has committed on a topic, or has a member assigned to it. */
    public record Reader(String group, boolean active, Map<TopicPartition, OffsetAndMetadata> commits) {
        public boolean runsOnAckord() {
            return commits.values().stream()
                    .anyMatch(commit -> CommitMetadata.of(commit).isPresent());
        }
    }

    /** The groups that commit offsets. Share groups and Connect's groups do not. */
    private List<GroupListing> list() {
        return await(admin.listGroups().all()).stream()
                .filter(group -> !group.type().equals(Optional.of(GroupType.SHARE)))
                .filter(group -> Set.of("", "consumer", "streams").contains(group.protocol()))
                .toList();
    }

    public List<String> names() {
        return list().stream().map(GroupListing::groupId).toList();
    }

    /** Without the right Describe on the cluster, brokers silently list only the groups that one may describe. */
    public boolean areAllVisible() {
        Set<AclOperation> rights =
                await(admin.describeCluster(new DescribeClusterOptions().includeAuthorizedOperations(true))
                        .authorizedOperations());
        return rights == null || rights.contains(AclOperation.DESCRIBE);
    }

    /** Empty if there is no such group. Brokers before 4.0 call such a group dead. */
    public Optional<ConsumerGroupDescription> describe(String group) {
        try {
            return unless(
                            GroupIdNotFoundException.class,
                            admin.describeConsumerGroups(List.of(group)).all())
                    .map(all -> all.get(group))
                    .filter(found -> found.groupState() != GroupState.DEAD);
        } catch (AuthorizationException e) {
            throw CliException.denied("this user has no right on the group '" + group + "'.", e);
        }
    }

    public Map<TopicPartition, OffsetAndMetadata> commits(String group) {
        return commits(List.of(group)).getOrDefault(group, Map.of());
    }

    /** By group, in the order of their names. */
    private Map<String, Map<TopicPartition, OffsetAndMetadata>> commits(Collection<String> groups) {
        Map<String, Map<TopicPartition, OffsetAndMetadata>> commits = new TreeMap<>();
        if (groups.isEmpty()) {
            return commits;
        }
        ListConsumerGroupOffsetsResult answer = admin.listConsumerGroupOffsets(groups.stream()
                .collect(Collectors.toMap(Function.identity(), group -> new ListConsumerGroupOffsetsSpec())));
        for (String group : groups) {
            Map<TopicPartition, OffsetAndMetadata> offsets =
                    new HashMap<>(unless(GroupIdNotFoundException.class, answer.partitionsToOffsetAndMetadata(group))
                            .orElse(Map.of()));
            offsets.values().removeIf(Objects::isNull);
            commits.put(group, offsets);
        }
        return commits;
    }

    public List<Reader> readersOf(String topic) {
        List<GroupListing> all = list();
        Set<String> active = all.stream()
                .filter(group -> group.groupState().orElse(GroupState.UNKNOWN) != GroupState.EMPTY)
                .map(GroupListing::groupId)
                .collect(Collectors.toSet());
        Set<String> assigned = admin.describeConsumerGroups(active).describedGroups().values().stream()
                .flatMap(answer -> unless(GroupIdNotFoundException.class, answer).stream())
                .filter(group -> isAssigned(group, topic))
                .map(ConsumerGroupDescription::groupId)
                .collect(Collectors.toSet());
        Map<String, Map<TopicPartition, OffsetAndMetadata>> commits =
                commits(all.stream().map(GroupListing::groupId).toList());
        commits.values()
                .forEach(
                        offsets -> offsets.keySet().removeIf(key -> !key.topic().equals(topic)));
        return commits.entrySet().stream()
                .filter(entry -> !entry.getValue().isEmpty() || assigned.contains(entry.getKey()))
                .map(entry -> new Reader(entry.getKey(), active.contains(entry.getKey()), entry.getValue()))
                .toList();
    }

    private static boolean isAssigned(ConsumerGroupDescription group, String topic) {
        return group.members().stream()
                .flatMap(member -> member.assignment().topicPartitions().stream())
                .anyMatch(partition -> partition.topic().equals(topic));
    }
}
