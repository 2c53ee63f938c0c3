package dev.ackord.listen;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Turns one record into any number of outputs, which are written in one Kafka transaction with its offset. */
@FunctionalInterface
public interface Transformer<K, V, K2, V2> {
    List<ProducerRecord<K2, V2>> transform(ConsumerRecord<K, V> record) throws Exception;
}
