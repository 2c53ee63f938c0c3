package dev.ackord.outbox;

import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.jspecify.annotations.Nullable;

/** A stored record. The headers of a large one are null until it is read in full, and its key and value with them. */
@SuppressWarnings("ArrayRecordComponent")
record Row(
        long id,
        long size,
        String topic,
        @Nullable Integer partition,
        @Nullable Long timestamp,
        byte @Nullable [] key,
        byte @Nullable [] value,
        byte @Nullable [] headers) {

    boolean isComplete() {
        return headers != null;
    }

    ProducerRecord<byte[], byte[]> toRecord() {
        if (headers == null) {
            throw new IllegalStateException("Row " + id + " was not read in full");
        }
        try {
            ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, partition, timestamp, key, value);
            StoredHeaders.decodeInto(record.headers(), headers);
            return record;
        } catch (IllegalArgumentException e) {
            throw new InvalidRecordException(String.valueOf(e.getMessage()), e);
        }
    }
}
