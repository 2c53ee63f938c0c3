package dev.ackord.testkit;

import static dev.ackord.testkit.Fault.Direction.REQUEST;
import static dev.ackord.testkit.Fault.Direction.RESPONSE;

import dev.ackord.testkit.Fault.Direction;
import dev.ackord.testkit.Fault.Effect;
import dev.ackord.testkit.Requests.Request;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Breaks the network of a cluster, one Kafka frame at a time. Processes and disks are broken through {@link Broker}
 * and {@link ChildJvm}.
 */
public final class Faults {
    private static final int UNTIL_HEALED = Integer.MAX_VALUE;
    private static final Effect PASS = (fault, connection, frame) -> true;
    private static final Effect DROP = (fault, connection, frame) -> {
        fault.closeWhenHealed(connection);
        return false;
    };
    private static final Effect DISCONNECT = (fault, connection, frame) -> {
        connection.close();
        return false;
    };

    /** A produce request ends with its last record batch and three empty lists of tagged fields. */
    private static final int LAST_RECORD_BYTE_FROM_END = 4;

    private final List<Fault> active = new CopyOnWriteArrayList<>();
    private final boolean reachClients;

    Faults(boolean reachClients) {
        this.reachClients = reachClients;
    }

    /** The broker never gets these requests, nor anything that follows one on its connection. */
    public Fault dropRequests(Requests requests) {
        return onClients(requests, REQUEST, UNTIL_HEALED, DROP);
    }

    /** The broker carries these requests out. The client never gets a response, nor anything that follows one. */
    public Fault dropResponses(Requests requests) {
        return onClients(requests, RESPONSE, UNTIL_HEALED, DROP);
    }

    /** The broker carries the next such request out, and the connection breaks before the client hears of it. */
    public Fault swallowNextResponse(Requests requests) {
        return onClients(requests, RESPONSE, 1, DISCONNECT);
    }

    /** Each of these requests reaches the broker late, and holds up those behind it on its connection. */
    public Fault delay(Requests requests, Duration delay) {
        return onClients(requests, REQUEST, UNTIL_HEALED, waitFor(delay));
    }

    /** The responses wait in the network, and are delivered when the fault is healed. */
    public Fault holdResponses(Requests requests) {
        return onClients(requests, RESPONSE, UNTIL_HEALED, waitFor(ChronoUnit.FOREVER.getDuration()));
    }

    /** Flips a bit in the next produce request. The broker rejects that batch, and the producer may retry it. */
    public Fault corruptNextProduce() {
        return onClients(Requests.produce(), REQUEST, 1, (fault, connection, frame) -> {
            frame[frame.length - LAST_RECORD_BYTE_FROM_END] ^= 1;
            return true;
        });
    }

    /** Harms nothing, and counts the requests: a test can then wait until one is under way. */
    public Fault countRequests(Requests requests) {
        return onClients(requests, REQUEST, UNTIL_HEALED, PASS);
    }

    /** Harms nothing, and counts the responses. */
    public Fault countResponses(Requests requests) {
        return onClients(requests, RESPONSE, UNTIL_HEALED, PASS);
    }

    /** No follower gets another record from this broker. Its clients and the controller still reach it. */
    public Fault cutReplication(Broker leader) {
        // A fetch that got through would count as a sign of life, and bring its follower back into the ISR.
        return add(new Fault(Requests.replicationFrom(leader), Set.of(REQUEST, RESPONSE), UNTIL_HEALED, DROP));
    }

    public void healAll() {
        active.forEach(Fault::heal);
    }

    boolean let(Request request, Direction direction, ProxyConnection connection, byte[] frame)
            throws IOException, InterruptedException {
        for (Fault fault : active) {
            if (!fault.lets(request, direction, connection, frame)) {
                return false;
            }
        }
        return true;
    }

    private static Effect waitFor(Duration delay) {
        return (fault, connection, frame) -> {
            fault.awaitHealing(delay);
            return true;
        };
    }

    private Fault onClients(Requests requests, Direction direction, int mostHits, Effect effect) {
        if (!reachClients) {
            throw new IllegalStateException("Clients reach this cluster directly. Build it with faults().");
        }
        return add(new Fault(requests, Set.of(direction), mostHits, effect));
    }

    private Fault add(Fault fault) {
        active.removeIf(Fault::isHealed);
        active.add(fault);
        return fault;
    }
}
