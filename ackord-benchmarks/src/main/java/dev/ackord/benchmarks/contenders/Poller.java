package dev.ackord.benchmarks.contenders;

import dev.ackord.EventIds;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Read, send, delete: an outbox relay with no lease, no fencing and no Kafka transaction. */
public record Poller() implements Contender {
    /** The one header's value starts at byte 16 of the column. */
    private static final String READ =
            "SELECT id, topic, record_key, record_value, substring(headers FROM 16) FROM ackord_outbox ORDER BY id LIMIT 10000";

    @Override
    public AutoCloseable start(Pass pass) {
        return Loop.start(running -> {
            try (var producer = Clients.producer(pass.producerSettings());
                    Connection connection = pass.stage().dataSource().getConnection();
                    PreparedStatement read = connection.prepareStatement(READ);
                    PreparedStatement delete =
                            connection.prepareStatement("DELETE FROM ackord_outbox WHERE id = ANY (?)")) {
                while (running.getAsBoolean()) {
                    delete.setObject(1, publish(read, producer));
                    delete.executeUpdate();
                    connection.commit();
                }
            }
        });
    }

    private static long[] publish(PreparedStatement read, Producer<byte[], byte[]> producer)
            throws SQLException, InterruptedException, ExecutionException {
        List<Long> ids = new ArrayList<>();
        List<Future<?>> sends = new ArrayList<>();
        try (ResultSet rows = read.executeQuery()) {
            while (rows.next()) {
                ids.add(rows.getLong(1));
                var record = new ProducerRecord<>(rows.getString(2), rows.getBytes(3), rows.getBytes(4));
                record.headers().add(EventIds.HEADER, rows.getBytes(5));
                sends.add(producer.send(record));
            }
        }
        producer.flush();
        for (Future<?> send : sends) {
            send.get();
        }
        return ids.stream().mapToLong(Long::longValue).toArray();
    }
}
