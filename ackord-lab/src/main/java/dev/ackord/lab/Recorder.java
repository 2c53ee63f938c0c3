package dev.ackord.lab;

import dev.ackord.lab.Trace.Fate;
import dev.ackord.testkit.Ledger;
import dev.ackord.testkit.Verdict;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Callback;

/** Feeds a run's ledger, and notes when everything happened. Any thread may call it. */
final class Recorder {
    private final long start = System.currentTimeMillis();
    private final Ledger ledger = new Ledger();
    private final Consumer<Event> audience;
    private final List<Event> events = new ArrayList<>();
    private final Map<Event.Kind, String> latest = new EnumMap<>(Event.Kind.class);
    private final Map<String, Long> sentAt = new LinkedHashMap<>();
    private final Map<String, List<Long>> deliveredAt = new HashMap<>();
    private final Set<String> acknowledged = new HashSet<>();

    Recorder(Consumer<Event> audience) {
        this.audience = audience;
    }

    Ledger ledger() {
        return ledger;
    }

    long millis() {
        return System.currentTimeMillis() - start;
    }

    synchronized void add(Event.Kind kind, String text) {
        var event = new Event(millis(), kind, text);
        events.add(event);
        audience.accept(event);
    }

    synchronized void addIfChanged(Event.Kind kind, String value) {
        if (!value.equals(latest.put(kind, value))) {
            add(kind, value);
        }
    }

    synchronized String nextId() {
        return String.valueOf(sentAt.size() + 1);
    }

    synchronized Callback sending(String id, String orderKey) {
        sentAt.putIfAbsent(id, millis());
        Callback entry = ledger.sending(id, orderKey);
        return (metadata, error) -> {
            entry.onCompletion(metadata, error);
            if (error == null) {
                noteAcknowledged(id);
            }
        };
    }

    private synchronized void noteAcknowledged(String id) {
        acknowledged.add(id);
    }

    synchronized void delivered(String id, long epochMillis) {
        ledger.arrived(id);
        deliveredAt.computeIfAbsent(id, unused -> new ArrayList<>()).add(epochMillis - start);
    }

    synchronized List<Event> events() {
        return List.copyOf(events);
    }

    synchronized List<Trace> traces(Verdict verdict) {
        Map<String, Fate> fates = new HashMap<>();
        verdict.lostIds().forEach(id -> fates.putIfAbsent(id, Fate.LOST));
        verdict.repeatedIds().forEach(id -> fates.putIfAbsent(id, Fate.DUPLICATED));
        verdict.reorderedIds().forEach(id -> fates.putIfAbsent(id, Fate.REORDERED));
        verdict.waitingIds().forEach(id -> fates.putIfAbsent(id, Fate.STUCK));
        verdict.unacknowledgedArrivalIds().forEach(id -> fates.putIfAbsent(id, Fate.FAILED_YET_ARRIVED));
        List<Trace> traces = new ArrayList<>();
        sentAt.forEach((id, millis) -> traces.add(new Trace(
                id,
                millis,
                List.copyOf(deliveredAt.getOrDefault(id, List.of())),
                fates.getOrDefault(id, acknowledged.contains(id) ? Fate.FINE : Fate.FAILED))));
        return traces;
    }
}
