package dev.ackord.testkit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Deserializer;

/** Reads a topic from its beginning to its present end, outside any group. A missing topic reads as empty. */
final class TopicReader {
    private TopicReader() {}

    static <K, V> List<ConsumerRecord<K, V>> read(
            Map<String, Object> connection,
            String topic,
            Deserializer<K> keys,
            Deserializer<V> values,
            IsolationLevel isolation) {
        Map<String, Object> settings = new HashMap<>(connection);
        settings.put("isolation.level", isolation.toString());
        settings.put("allow.auto.create.topics", false);
        settings.put("auto.offset.reset", "earliest");
        settings.put("max.poll.records", Integer.MAX_VALUE);
        // Closing waits for the last fetch to return.
        settings.put("fetch.max.wait.ms", 10);
        List<ConsumerRecord<K, V>> records = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(settings, keys, values)) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList();
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            Wait.until("the end of " + topic, () -> {
                while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                    var polled = consumer.poll(Duration.ofMillis(100));
                    if (polled.isEmpty()) {
                        return false;
                    }
                    polled.forEach(records::add);
                }
                return true;
            });
        }
        records.sort(Comparator.comparingInt(ConsumerRecord::partition));
        return records;
    }
}
