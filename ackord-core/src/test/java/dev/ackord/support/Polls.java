package dev.ackord.support;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/** What a consumer's poll returns, for tests without a consumer. */
public final class Polls {
    private Polls() {}

    @SuppressWarnings("removal") // The 3.9 client has no other constructor.
    public static <K, V> ConsumerRecords<K, V> of(Map<TopicPartition, List<ConsumerRecord<K, V>>> records) {
        return new ConsumerRecords<>(records);
    }
}
