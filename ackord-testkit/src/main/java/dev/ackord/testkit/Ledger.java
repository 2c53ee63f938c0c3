package dev.ackord.testkit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * Compares what a sender was told with what arrived. Events are known by an id; those that share a key are expected
 * in the order in which they were first sent. Thread-safe.
 */
public final class Ledger {
    /** Of several outcomes for one event, the later constant wins. */
    private enum Outcome {
        FAILED,
        UNKNOWN,
        ACKNOWLEDGED
    }

    private static final class Entry {
        final String id;
        final @Nullable String key;
        final int sequence;

        @Nullable
        Outcome outcome;

        Entry(String id, @Nullable String key, int sequence) {
            this.id = id;
            this.key = key;
            this.sequence = sequence;
        }
    }

    private final Map<String, Entry> sent = new LinkedHashMap<>();
    private final List<String> arrivals = new ArrayList<>();
    private final Set<String> waiting = new HashSet<>();

    /**
     * Notes an event just before it is sent. Sending an id again changes nothing.
     *
     * @param key null if the event's order does not matter
     * @return a producer callback that notes the outcome
     */
    public synchronized Callback sending(String id, @Nullable String key) {
        sent.computeIfAbsent(id, unused -> new Entry(id, key, sent.size()));
        return (metadata, error) -> settle(id, outcomeOf(error));
    }

    /** Notes an event that was sent and acknowledged. */
    public synchronized void acknowledged(String id, @Nullable String key) {
        sending(id, key);
        acknowledged(id);
    }

    /** The sender was told "success". */
    public void acknowledged(String id) {
        settle(id, Outcome.ACKNOWLEDGED);
    }

    /** The send was refused, so the event is certainly not written. */
    public void failed(String id) {
        settle(id, Outcome.FAILED);
    }

    /** The sender got an error, such as a time-out, after which the event may or may not be written. */
    public void unknown(String id) {
        settle(id, Outcome.UNKNOWN);
    }

    /** Notes one delivery. Call it for every delivery, repeats too, in the order in which they took effect. */
    public synchronized void arrived(String id) {
        arrivals.add(id);
    }

    /** Notes an event that lies ahead of its group's committed offset. If it has not arrived, it is late and not lost. */
    public synchronized void waiting(String id) {
        waiting.add(id);
    }

    /** Deliveries so far, repeats included. Cheap enough to wait on. */
    public synchronized int arrivals() {
        return arrivals.size();
    }

    /** Forgets the deliveries, so that a topic can be read and judged again. */
    public synchronized void forgetArrivals() {
        arrivals.clear();
        waiting.clear();
    }

    public synchronized Verdict verdict() {
        boolean[] arrived = new boolean[sent.size()];
        Map<String, Integer> latestOfKey = new HashMap<>();
        List<String> repeated = new ArrayList<>();
        List<String> reordered = new ArrayList<>();
        List<String> unexpected = new ArrayList<>();
        for (String id : arrivals) {
            Entry entry = sent.get(id);
            if (entry == null) {
                unexpected.add(id);
            } else if (arrived[entry.sequence]) {
                repeated.add(id);
            } else {
                arrived[entry.sequence] = true;
                if (entry.key != null && latestOfKey.merge(entry.key, entry.sequence, Math::max) > entry.sequence) {
                    reordered.add(id);
                }
            }
        }
        Predicate<Entry> acknowledged = entry -> entry.outcome == Outcome.ACKNOWLEDGED;
        Predicate<Entry> missing = acknowledged.and(entry -> !arrived[entry.sequence]);
        int acknowledgedCount = ids(acknowledged).size();
        int failedCount = ids(entry -> entry.outcome == Outcome.FAILED).size();
        return new Verdict(
                acknowledgedCount,
                failedCount,
                sent.size() - acknowledgedCount - failedCount,
                arrivals.size(),
                ids(missing.and(entry -> !waiting.contains(entry.id))),
                ids(missing.and(entry -> waiting.contains(entry.id))),
                repeated,
                reordered,
                ids(acknowledged.negate().and(entry -> arrived[entry.sequence])),
                unexpected);
    }

    private List<String> ids(Predicate<Entry> filter) {
        return sent.values().stream().filter(filter).map(entry -> entry.id).toList();
    }

    private synchronized void settle(String id, Outcome outcome) {
        Entry entry = sent.get(id);
        if (entry == null) {
            throw new IllegalArgumentException("The ledger has no event " + id + ". Call sending(id, key) first.");
        }
        if (entry.outcome == null || outcome.compareTo(entry.outcome) > 0) {
            entry.outcome = outcome;
        }
    }

    /** Most errors prove nothing: an earlier attempt of the same send may have been written. */
    private static Outcome outcomeOf(@Nullable Exception error) {
        if (error == null) {
            return Outcome.ACKNOWLEDGED;
        }
        boolean refused = error instanceof RecordTooLargeException
                || error instanceof InvalidTopicException
                || error instanceof AuthorizationException;
        return refused ? Outcome.FAILED : Outcome.UNKNOWN;
    }
}
