package dev.ackord.benchmarks.contenders;

import dev.ackord.benchmarks.jobs.Pass;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Kafka's own clients, for bytes. */
final class Clients {
    private Clients() {}

    static KafkaConsumer<byte[], byte[]> consumer(Pass pass) {
        return new KafkaConsumer<>(pass.consumerSettings(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    static KafkaProducer<byte[], byte[]> producer(Map<String, Object> settings) {
        return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }
}
