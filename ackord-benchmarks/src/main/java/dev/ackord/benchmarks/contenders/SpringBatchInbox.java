package dev.ackord.benchmarks.contenders;

import dev.ackord.EventIds;
import dev.ackord.benchmarks.jobs.Balances;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.kafka.listener.BatchMessageListener;

/** A Spring batch listener tuned by hand for PostgreSQL: one statement claims all the ids of a poll. */
public record SpringBatchInbox(Balances balances, int consumers) implements Contender {
    private static final String CLAIM =
            "INSERT INTO handled_events SELECT unnest(?) ON CONFLICT DO NOTHING RETURNING event_id";

    @Override
    public AutoCloseable start(Pass pass) throws SQLException {
        SpringInbox.createTable(pass);
        BatchMessageListener<byte[], byte[]> listener = records -> {
            try (Connection connection = pass.stage().dataSource().getConnection()) {
                balances.addAll(pass, claim(records, connection), connection);
                connection.commit();
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        };
        return SpringListener.run(SpringListener.properties(pass, listener), pass.consumerSettings(), consumers);
    }

    private static List<ConsumerRecord<byte[], byte[]>> claim(
            List<ConsumerRecord<byte[], byte[]>> records, Connection connection) throws SQLException {
        Set<String> claimed = new HashSet<>();
        try (PreparedStatement statement = connection.prepareStatement(CLAIM)) {
            statement.setObject(
                    1,
                    records.stream()
                            .map(record -> EventIds.of(record.headers()))
                            .toArray(String[]::new));
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    claimed.add(rows.getString(1));
                }
            }
        }
        return claimed.size() == records.size()
                ? records
                : records.stream()
                        .filter(record -> claimed.remove(EventIds.of(record.headers())))
                        .toList();
    }
}
