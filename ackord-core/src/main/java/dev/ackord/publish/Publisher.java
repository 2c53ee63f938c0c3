package dev.ackord.publish;

import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/**
 * Sends records, each with an event id. Share one between threads: it batches their records.
 *
 * <p>A failed send counts as <em>seen</em> once {@code get} or {@code join} has thrown its failure, or once {@code
 * whenComplete}, {@code handle} or {@code exceptionally} is attached to its future or to a stage that follows from it.
 * Any other failure is logged, and thrown by the next {@link #flush()} or {@link #close()}.
 */
public interface Publisher<K, V> extends AutoCloseable {
    /** Sends the record under a fresh event id, which replaces any that it carries. */
    CompletableFuture<RecordMetadata> send(ProducerRecord<K, V> record);

    /**
     * Sends a copy of the record under the given id, by which an inbox recognises a resend. The first send to a topic
     * waits while the topic is checked, and any send waits while the buffer is full, each for up to {@code
     * max.block.ms}.
     *
     * @return a future that completes when the brokers have confirmed the record, or fails with a {@link
     *     SendFailedException}. Stages attached to it run on the publisher's own threads and must not block.
     * @throws dev.ackord.AckordException if the topic is missing, too weak or cannot be checked; nothing was sent
     */
    CompletableFuture<RecordMetadata> send(ProducerRecord<K, V> record, String eventId);

    /**
     * Waits until every earlier send, from any thread, has succeeded or failed.
     *
     * @throws dev.ackord.AckordException if sends have failed unseen since the last flush
     */
    void flush();

    /** As {@link #flush()}, and then releases the producer and its serializers, whether or not it throws. */
    @Override
    void close();
}
