package dev.ackord.listen;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Handles up to {@code max.poll.records} records at a time, which are done when the call returns. Throw {@link
 * RecordFailedException} to name the record that failed; after any other exception the list is halved until that
 * record stands alone, so its neighbours are handled again.
 */
@FunctionalInterface
public interface BatchHandler<K, V> {
    void handle(List<ConsumerRecord<K, V>> records) throws Exception;

    /** A batch handler for the manual ack modes: the list is done when it is acknowledged. */
    @FunctionalInterface
    interface Manual<K, V> {
        void handle(List<ConsumerRecord<K, V>> records, Acknowledgment acknowledgment) throws Exception;
    }
}
