package dev.ackord.spring;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.listener.BatchListenerFailedException;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.support.Acknowledgment;

/**
 * Listeners that do what each value's first word says: "flaky" fails once, "poison" always, "fatal" with an exception
 * that is never retried, "nack" is refused once, and "skip" is not acknowledged.
 */
abstract class Scripted {
    final List<String> seen;
    private final Set<String> met = ConcurrentHashMap.newKeySet();

    Scripted(List<String> seen) {
        this.seen = seen;
    }

    static Scripted of(boolean batch, ContainerProperties.AckMode mode, List<String> seen) {
        boolean manual = mode.name().startsWith("MANUAL");
        if (batch) {
            return manual ? new ManualBatches(seen) : new Batches(seen);
        }
        return manual ? new ManualRecords(seen) : new Records(seen);
    }

    void obey(String value) {
        if (value.contains("poison") || (value.contains("flaky") && met.add(value))) {
            throw new IllegalStateException("No " + value);
        }
        if (value.startsWith("fatal")) {
            throw new ClassCastException("No " + value);
        }
    }

    boolean refuses(String value) {
        return value.startsWith("nack") && met.add(value);
    }

    /** Names the record that fails, unless its value begins with "unnamed". Returns the index to nack, or -1. */
    int obey(List<String> values) {
        seen.add(String.join(" ", values));
        for (int i = 0; i < values.size(); i++) {
            try {
                obey(values.get(i));
            } catch (RuntimeException e) {
                throw values.get(i).startsWith("unnamed") ? e : new BatchListenerFailedException("Failed", e, i);
            }
            if (refuses(values.get(i))) {
                return i;
            }
        }
        return -1;
    }

    static class Records extends Scripted {
        Records(List<String> seen) {
            super(seen);
        }

        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String value) {
            seen.add(value);
            obey(value);
        }
    }

    static class ManualRecords extends Scripted {
        ManualRecords(List<String> seen) {
            super(seen);
        }

        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String value, Acknowledgment acknowledgment) {
            seen.add(value);
            if (value.startsWith("acked")) {
                acknowledgment.acknowledge();
            }
            obey(value);
            if (refuses(value)) {
                acknowledgment.nack(Duration.ofMillis(50));
            } else if (!value.startsWith("skip")) {
                acknowledgment.acknowledge();
            }
        }
    }

    static class Batches extends Scripted {
        Batches(List<String> seen) {
            super(seen);
        }

        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}", batch = "true")
        void on(List<String> values) {
            obey(values);
        }
    }

    static class ManualBatches extends Scripted {
        ManualBatches(List<String> seen) {
            super(seen);
        }

        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}", batch = "true")
        void on(List<String> values, Acknowledgment acknowledgment) {
            int refused = obey(values);
            if (refused >= 0) {
                acknowledgment.nack(refused, Duration.ofMillis(50));
            } else if (values.contains("partial")) {
                acknowledgment.acknowledge(values.indexOf("partial"));
            } else {
                acknowledgment.acknowledge();
            }
        }
    }
}
