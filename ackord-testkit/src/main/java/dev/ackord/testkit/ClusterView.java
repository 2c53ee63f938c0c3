package dev.ackord.testkit;

import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.requests.RequestHeader;

/**
 * The cluster as one broker sees it. Brokers learn of a change at different moments, and the admin client cannot be
 * told which one to ask.
 */
record ClusterView(List<Integer> brokers, List<PartitionState> partitions) {
    private static final int TIMEOUT_MILLIS = 5_000;

    /** Empty if the broker does not answer. */
    static Optional<ClusterView> ask(ReservedPort port) {
        MetadataRequest request = MetadataRequest.Builder.allTopics().build();
        var header = new RequestHeader(ApiKeys.METADATA, request.version(), "ackord-testkit", 1);
        try (var socket = new Socket()) {
            socket.connect(port.socketAddress(), TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            // These connections are many and short, and would otherwise linger in TIME_WAIT.
            socket.setSoLinger(true, 0);
            Frames.write(socket, request.serializeWithHeader(header));
            byte[] answer = Frames.read(socket);
            return Optional.of(of((MetadataResponse) AbstractResponse.parseResponse(ByteBuffer.wrap(answer), header)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static ClusterView of(MetadataResponse response) {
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
