package dev.ackord.testkit;

import java.util.function.Predicate;
import org.apache.kafka.common.protocol.ApiKeys;

/** Picks the requests of clients that a fault applies to. */
public final class Requests {
    private final String description;
    private final Predicate<Request> filter;

    private Requests(String description, Predicate<Request> filter) {
        this.description = description;
        this.filter = filter;
    }

    public static Requests all() {
        return new Requests("requests", request -> !request.isReplication());
    }

    public static Requests produce() {
        return of(ApiKeys.PRODUCE);
    }

    public static Requests offsetCommit() {
        return of(ApiKeys.OFFSET_COMMIT);
    }

    public static Requests of(ApiKeys api) {
        return new Requests(api.name + " requests", all().filter.and(request -> request.api() == api));
    }

    /** Only those of the client with this {@code client.id}. */
    public Requests from(String clientId) {
        return new Requests(
                description + " from " + clientId, filter.and(request -> clientId.equals(request.clientId())));
    }

    static Requests replicationFrom(Broker leader) {
        return new Requests(
                "replication from " + leader, request -> request.isReplication() && request.broker() == leader.id());
    }

    boolean include(Request request) {
        return filter.test(request);
    }

    @Override
    public String toString() {
        return description;
    }

    /** What a proxy knows about a request that it carries. */
    record Request(int broker, boolean isReplication, ApiKeys api, String clientId, int correlationId) {}
}
