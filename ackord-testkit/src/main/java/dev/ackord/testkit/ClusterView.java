package dev.ackord.testkit;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.requests.MetadataResponse;

/**
 * The cluster as one broker sees it. Brokers learn of a change at different moments, and the admin client cannot be
 * told which one to ask.
 */
record ClusterView(List<Integer> brokers, List<PartitionState> partitions) {
    static ClusterView of(MetadataResponse response) {
        List<PartitionState> partitions = response.topicMetadata().stream()
                .flatMap(topic -> topic.partitionMetadata().stream())
                .map(partition -> new PartitionState(
                        partition.topic(),
                        partition.partition(),
                        partition.leaderId.orElse(-1),
                        List.copyOf(partition.replicaIds),
                        partition.inSyncReplicaIds.stream().sorted().toList()))
                .sorted(Comparator.comparing(PartitionState::topic).thenComparing(PartitionState::partition))
                .toList();
        return new ClusterView(List.copyOf(response.brokersById().keySet()), partitions);
    }

    List<PartitionState> partitions(String topic) {
        return partitions.stream().filter(state -> state.topic().equals(topic)).toList();
    }

    Optional<PartitionState> partition(String topic, int partition) {
        return partitions(topic).stream()
                .filter(state -> state.partition() == partition)
                .findFirst();
    }
}
