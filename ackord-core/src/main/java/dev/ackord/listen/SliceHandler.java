package dev.ackord.listen;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * The one shape that every handler takes inside a listener, and the seam for integrations such as the inbox.
 * Applications use {@link RecordHandler} or {@link BatchHandler}.
 */
public interface SliceHandler<K, V> {
    /** How many records one call may get. */
    enum Form {
        /** Exactly one. */
        RECORD,
        /** A record listener whose records may share a call, such as one transaction. One in the per-record modes. */
        GROUP,
        /** A batch listener: up to {@code max.poll.records}. */
        BATCH
    }

    Form form();

    /** Handles the records, in order. If it throws, none is done, unless {@link RecordFailedException} says so. */
    void handle(List<ConsumerRecord<K, V>> records, Delivery delivery) throws Exception;

    /** Whether the handler settles its records through the {@link Delivery}, as the manual ack modes need. */
    default boolean acknowledges() {
        return false;
    }
}
