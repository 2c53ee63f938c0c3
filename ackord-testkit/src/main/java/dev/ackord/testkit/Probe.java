package dev.ackord.testkit;

import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ListOffsetsRequest;
import org.apache.kafka.common.requests.ListOffsetsResponse;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.requests.RequestHeader;

/** Puts one question to one broker, which the admin client cannot do. An answer is empty if the broker gives none. */
final class Probe {
    private static final int TIMEOUT_MILLIS = 5_000;

    // A probe does not negotiate, so it speaks versions that every supported broker and client knows.
    private static final short METADATA_VERSION = 12;
    private static final short LIST_OFFSETS_VERSION = 7;

    private Probe() {}

    static Optional<ClusterView> view(ReservedPort port) {
        return ask(port, MetadataRequest.Builder.allTopics().build(METADATA_VERSION), MetadataResponse.class)
                .map(ClusterView::of);
    }

    /** Whether a leader's high watermark has reached the end of its log. */
    static boolean hidesNothing(ReservedPort port, TopicPartition partition) {
        Optional<Long> visible = endOffset(port, partition, ListOffsetsRequest.CONSUMER_REPLICA_ID);
        return visible.isPresent()
                && visible.equals(endOffset(port, partition, ListOffsetsRequest.DEBUGGING_REPLICA_ID));
    }

    private static Optional<Long> endOffset(ReservedPort port, TopicPartition partition, int askingAs) {
        var latest = new ListOffsetsPartition()
                .setPartitionIndex(partition.partition())
                .setTimestamp(ListOffsetsRequest.LATEST_TIMESTAMP);
        ListOffsetsRequest request = ListOffsetsRequest.Builder.forReplica(LIST_OFFSETS_VERSION, askingAs)
                .setTargetTimes(List.of(
                        new ListOffsetsTopic().setName(partition.topic()).setPartitions(List.of(latest))))
                .build(LIST_OFFSETS_VERSION);
        return ask(port, request, ListOffsetsResponse.class)
                .map(response -> response.topics().get(0).partitions().get(0))
                .filter(answer -> answer.errorCode() == Errors.NONE.code())
                .map(answer -> answer.offset());
    }

    private static <T> Optional<T> ask(ReservedPort port, AbstractRequest request, Class<T> responseType) {
        var header = new RequestHeader(request.apiKey(), request.version(), "ackord-testkit", 1);
        try (var socket = new Socket()) {
            socket.connect(port.socketAddress(), TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            // These connections are many and short, and would otherwise linger in TIME_WAIT.
            socket.setSoLinger(true, 0);
            Frames.write(socket, request.serializeWithHeader(header));
            return Optional.of(
                    responseType.cast(AbstractResponse.parseResponse(ByteBuffer.wrap(Frames.read(socket)), header)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
