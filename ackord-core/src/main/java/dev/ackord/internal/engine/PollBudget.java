package dev.ackord.internal.engine;

import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * Ends a poll early once its values would take half the buffer. Fetch limits count compressed bytes, so without this one
 * poll could unpack to gigabytes. When a deserializer throws, the consumer returns the records that it has, and starts
 * the next poll with the one that failed.
 */
final class PollBudget implements Deserializer<byte[]> {
    private final long limit;
    private long spent;

    PollBudget(long limit) {
        this.limit = limit;
    }

    void renew() {
        spent = 0;
    }

    @Override
    public byte[] deserialize(String topic, byte[] value) {
        if (spent >= limit) {
            throw new SerializationException("Ackord ends this poll early to bound its memory. Nothing is lost.");
        }
        spent += value.length;
        return value;
    }
}
