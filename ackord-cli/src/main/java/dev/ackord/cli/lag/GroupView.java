package dev.ackord.cli.lag;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;

/** A group at one moment. */
record GroupView(
        Instant time,
        GroupState state,
        Set<Member> members,
        Map<TopicPartition, Member> owners,
        Map<TopicPartition, OffsetAndMetadata> commits) {

    /** @param name the static or client id, and the host */
    record Member(String id, String name) {}

    static GroupView of(ConsumerGroupDescription group, Map<TopicPartition, OffsetAndMetadata> commits) {
        Set<Member> members = new HashSet<>();
        Map<TopicPartition, Member> owners = new HashMap<>();
        for (MemberDescription described : group.members()) {
            String name = described.groupInstanceId().orElse(described.clientId()) + "@"
                    + described.host().replace("/", "");
            Member member = new Member(described.consumerId(), name);
            members.add(member);
            described.assignment().topicPartitions().forEach(partition -> owners.put(partition, member));
        }
        return new GroupView(Instant.now(), group.groupState(), members, owners, commits);
    }

    boolean isRebalancing() {
        return switch (state) {
            case PREPARING_REBALANCE, COMPLETING_REBALANCE, ASSIGNING, RECONCILING -> true;
            default -> false;
        };
    }

    List<Member> idleMembers() {
        Set<Member> busy = Set.copyOf(owners.values());
        return members.stream().filter(member -> !busy.contains(member)).toList();
    }

    Set<String> topics() {
        Set<String> topics = new HashSet<>();
        owners.keySet().forEach(partition -> topics.add(partition.topic()));
        commits.keySet().forEach(partition -> topics.add(partition.topic()));
        return topics;
    }
}
