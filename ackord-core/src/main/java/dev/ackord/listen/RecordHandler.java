package dev.ackord.listen;

import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Handles one record at a time. The record is done when the call returns. */
@FunctionalInterface
public interface RecordHandler<K, V> {
    void handle(ConsumerRecord<K, V> record) throws Exception;

    /** A record handler for the manual ack modes: the record is done when it is acknowledged. */
    @FunctionalInterface
    interface Manual<K, V> {
        void handle(ConsumerRecord<K, V> record, Acknowledgment acknowledgment) throws Exception;
    }
}
