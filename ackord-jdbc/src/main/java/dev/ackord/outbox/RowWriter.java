package dev.ackord.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.internal.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Stores a serialized record as a row of the outbox. */
final class RowWriter {
    private RowWriter() {}

    static void insert(Connection connection, ProducerRecord<byte[], byte[]> record) throws SQLException {
        byte[] headers = StoredHeaders.encode(record.headers());
        Sql.update(
                connection,
                "INSERT INTO ackord_outbox (added_at, lane, size_bytes, topic, record_partition, record_timestamp,"
                        + " record_key, record_value, headers) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                System.currentTimeMillis(),
                lane(record.topic(), record.key()),
                length(record.key()) + length(record.value()) + headers.length,
                record.topic(),
                record.partition(),
                record.timestamp(),
                record.key(),
                record.value(),
                headers);
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    /** The rows that must stay in order share a lane: 64-bit FNV-1a of topic, a zero byte and key. */
    private static long lane(String topic, byte @Nullable [] key) {
        if (key == null) {
            return ThreadLocalRandom.current().nextLong();
        }
        long hash = 0xcbf29ce484222325L;
        for (byte[] part : List.of((topic + '\0').getBytes(UTF_8), key)) {
            for (byte octet : part) {
                hash = (hash ^ (octet & 0xff)) * 0x100000001b3L;
            }
        }
        return hash;
    }
}
