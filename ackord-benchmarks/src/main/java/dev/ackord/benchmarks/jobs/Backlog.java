package dev.ackord.benchmarks.jobs;

import java.io.Serializable;
import java.util.Map;

/**
 * A topic that holds the first {@code size} events. It is filled once, and every pass reads some tail of it.
 *
 * @param lasting whether it outlives its first workload
 */
public record Backlog(Shape shape, int size, boolean lasting) implements Serializable {
    String topic() {
        return "backlog-" + shape.toString().replaceAll("\\W+", "-") + size;
    }

    /** Creates and fills the topic, unless an earlier workload has. */
    void fill(Stage stage) throws Exception {
        if (!Topics.exists(stage, topic())) {
            // One that lasts is written to disk now, or the kernel would do it during a run.
            Topics.create(stage, topic(), lasting ? Map.of("flush.messages", "100000") : Map.of());
            try (Feeder feeder = new Feeder(stage, topic())) {
                feeder.send(new Span(0, size));
            }
        }
    }

    /** Deletes the topic, if it was ever filled. */
    public void discard(Stage stage) throws Exception {
        if (Topics.exists(stage, topic())) {
            Topics.delete(stage, topic());
        }
    }
}
