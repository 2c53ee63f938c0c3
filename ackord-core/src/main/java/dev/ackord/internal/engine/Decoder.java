package dev.ackord.internal.engine;

import dev.ackord.internal.schedule.Failure.Stage;
import dev.ackord.listen.RecordHandler;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** The user's code that runs before the handler: deserializers, the validator and the ordering key. */
public record Decoder<K, V>(
        Deserializer<K> keys,
        Deserializer<V> values,
        RecordHandler<K, V> validator,
        Function<ConsumerRecord<K, V>, ? extends @Nullable Object> orderingKey) {

    /** Carries what the user's code threw. */
    static final class Undecodable extends Exception {
        private static final long serialVersionUID = 1L;

        final Stage stage;
        final Throwable thrown;

        Undecodable(Stage stage, Throwable thrown) {
            super(null, thrown, false, false);
            this.stage = stage;
            this.thrown = thrown;
        }
    }

    ConsumerRecord<K, V> decode(ConsumerRecord<byte[], byte[]> raw) throws Undecodable {
        // A copy, so that a retry and a dead letter get the headers as they arrived.
        Headers headers = new RecordHeaders(raw.headers());
        Stage stage = Stage.KEY;
        try {
            K key = raw.key() == null ? null : keys.deserialize(raw.topic(), headers, raw.key());
            stage = Stage.VALUE;
            V value = raw.value() == null ? null : values.deserialize(raw.topic(), headers, raw.value());
            ConsumerRecord<K, V> record = new ConsumerRecord<>(
                    raw.topic(),
                    raw.partition(),
                    raw.offset(),
                    raw.timestamp(),
                    raw.timestampType(),
                    raw.serializedKeySize(),
                    raw.serializedValueSize(),
                    key,
                    value,
                    headers,
                    raw.leaderEpoch());
            validator.handle(record);
            return record;
        } catch (Throwable thrown) {
            throw new Undecodable(stage, thrown);
        }
    }

    @Nullable
    Object orderingKeyOf(ConsumerRecord<byte[], byte[]> raw) throws Undecodable {
        ConsumerRecord<K, V> record = decode(raw);
        try {
            return orderingKey.apply(record);
        } catch (Throwable thrown) {
            throw new Undecodable(Stage.VALUE, thrown);
        }
    }
}
