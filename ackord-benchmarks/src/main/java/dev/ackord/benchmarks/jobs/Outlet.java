package dev.ackord.benchmarks.jobs;

import java.sql.SQLException;
import org.apache.kafka.clients.producer.ProducerRecord;

/** What a contender at {@link Sending} returns from its start. */
public interface Outlet extends AutoCloseable {
    /** Gives the record an event id, and sends it. */
    void send(ProducerRecord<byte[], byte[]> record) throws SQLException;

    /** Returns when all that was sent is durable. */
    default void flush() {}

    @Override
    void close() throws SQLException;
}
