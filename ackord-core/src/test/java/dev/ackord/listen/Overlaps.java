package dev.ackord.listen;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Finds records that ran while another of their lane was running. */
final class Overlaps {
    final List<String> found = new CopyOnWriteArrayList<>();

    private final Function<ConsumerRecord<String, String>, Object> laneOf;
    private final Set<Object> running = ConcurrentHashMap.newKeySet();

    Overlaps(Function<ConsumerRecord<String, String>, Object> laneOf) {
        this.laneOf = laneOf;
    }

    RecordHandler<String, String> around(RecordHandler<String, String> handler) {
        return record -> {
            Object lane = laneOf.apply(record);
            if (!running.add(lane)) {
                found.add(record.value());
            }
            try {
                handler.handle(record);
            } finally {
                running.remove(lane);
            }
        };
    }
}
