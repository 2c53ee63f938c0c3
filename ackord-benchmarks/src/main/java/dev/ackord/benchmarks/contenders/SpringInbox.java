package dev.ackord.benchmarks.contenders;

import dev.ackord.EventIds;
import dev.ackord.benchmarks.jobs.Balances;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.kafka.listener.MessageListener;

/** The usual idempotent consumer, on Spring's container and plain JDBC: a transaction for each record. */
public record SpringInbox(Balances balances, int consumers) implements Contender {
    @Override
    public AutoCloseable start(Pass pass) throws SQLException {
        createTable(pass);
        MessageListener<byte[], byte[]> listener = record -> applyOnce(pass, balances, record);
        return SpringListener.run(SpringListener.properties(pass, listener), pass.consumerSettings(), consumers);
    }

    static void applyOnce(Pass pass, Balances balances, ConsumerRecord<byte[], byte[]> record) {
        String claim = switch (balances.kind()) {
            case POSTGRESQL -> "INSERT INTO handled_events VALUES (?) ON CONFLICT DO NOTHING";
            case MYSQL, MARIADB -> "INSERT IGNORE INTO handled_events VALUES (?)";
            case H2 ->
                "MERGE INTO handled_events USING (VALUES (CAST(? AS VARCHAR))) AS event (id) ON event_id = id"
                        + " WHEN NOT MATCHED THEN INSERT VALUES (id)";
        };
        try (Connection connection = pass.stage().dataSource().getConnection();
                PreparedStatement statement = connection.prepareStatement(claim)) {
            statement.setString(1, EventIds.of(record.headers()));
            if (statement.executeUpdate() == 1) {
                balances.add(pass, record, connection);
            }
            connection.commit();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Narrower than Ackord's table, since it serves one group and one topic, and cannot be purged by age. */
    static void createTable(Pass pass) throws SQLException {
        pass.stage()
                .execute(
                        "DROP TABLE IF EXISTS handled_events",
                        "CREATE TABLE handled_events (event_id VARCHAR(64) PRIMARY KEY)");
    }
}
