package dev.ackord.benchmarks.jobs;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** What a contender is given for one pass over its input. All contenders get the same client settings from here. */
public record Pass(Stage stage, String topic, String group, Consumer<byte[]> handler) {
    /** The application's work on one record. */
    public void handle(byte[] value) {
        handler.accept(value);
    }

    public int partitions() {
        return stage.shape().partitions();
    }

    public String outputTopic() {
        return group + "-out";
    }

    public Map<String, Object> connection() {
        return new HashMap<>(Map.of("bootstrap.servers", stage.site().bootstrapServers()));
    }

    /** Ackord's defaults, for the peers. */
    public Map<String, Object> consumerSettings() {
        Map<String, Object> settings = connection();
        settings.put("group.id", group);
        settings.put("enable.auto.commit", false);
        settings.put("auto.offset.reset", "earliest");
        settings.put("isolation.level", "read_committed");
        settings.put("fetch.max.wait.ms", 100);
        settings.putAll(stage.site().consumerSettings());
        return settings;
    }

    /** Large batches and quick retries, so that no contender is held back by its producer. */
    public Map<String, Object> producerSettings() {
        Map<String, Object> settings = connection();
        settings.put("batch.size", 256 * 1024);
        settings.put("retry.backoff.ms", 10);
        return settings;
    }

    public Map<String, Object> transactionalSettings() {
        Map<String, Object> settings = producerSettings();
        settings.put("transactional.id", group);
        return settings;
    }
}
