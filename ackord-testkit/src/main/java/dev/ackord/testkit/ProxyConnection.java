package dev.ackord.testkit;

import dev.ackord.testkit.Fault.Direction;
import dev.ackord.testkit.Requests.Request;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.requests.RequestHeader;

/** Carries the frames of one connection, with a thread for each direction, and shows each frame to the faults. */
final class ProxyConnection {
    @FunctionalInterface
    private interface Matcher {
        Request requestOf(ByteBuffer frame) throws IOException;
    }

    private final Socket client;
    private final Socket broker = new Socket();
    private final Proxy.Target target;
    private final Faults faults;
    private final Queue<Request> unanswered = new ConcurrentLinkedQueue<>();

    ProxyConnection(Socket client, Proxy.Target target, Faults faults) {
        this.client = client;
        this.target = target;
        this.faults = faults;
    }

    void open() {
        try {
            broker.connect(target.port().socketAddress());
            broker.setTcpNoDelay(true);
            client.setTcpNoDelay(true);
        } catch (IOException brokerIsDown) {
            close();
            return;
        }
        Daemon.start("ackord-proxy-requests", () -> carry(Direction.REQUEST, client, broker, this::parseRequest));
        Daemon.start("ackord-proxy-responses", () -> carry(Direction.RESPONSE, broker, client, this::answeredBy));
    }

    private void carry(Direction direction, Socket from, Socket to, Matcher matcher) {
        // TCP has no gaps, and Kafka pairs responses with requests by their order: after one lost frame, all are lost.
        boolean intact = true;
        try {
            while (true) {
                byte[] frame = Frames.read(from);
                intact &= faults.let(matcher.requestOf(ByteBuffer.wrap(frame)), direction, this, frame);
                if (intact) {
                    Frames.write(to, ByteBuffer.wrap(frame));
                }
            }
        } catch (IOException | InterruptedException | KafkaException ended) {
            // One side hung up or does not speak Kafka. Hanging up on the other passes the news on.
        } finally {
            close();
        }
    }

    private Request parseRequest(ByteBuffer frame) {
        RequestHeader header = RequestHeader.parse(frame);
        var request = new Request(
                target.broker(), target.isReplication(), header.apiKey(), header.clientId(), header.correlationId());
        unanswered.add(request);
        return request;
    }

    /** Skips requests that get no response, which are those with {@code acks=0}. */
    private Request answeredBy(ByteBuffer response) throws IOException {
        int correlationId = response.getInt();
        for (Request request = unanswered.poll(); request != null; request = unanswered.poll()) {
            if (request.correlationId() == correlationId) {
                return request;
            }
        }
        throw new IOException("A response to no request");
    }

    boolean isClosed() {
        return client.isClosed();
    }

    void close() {
        closeQuietly(client);
        closeQuietly(broker);
    }

    static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // Nothing more can be done with it.
        }
    }
}
