package dev.ackord.benchmarks.contenders;

import dev.ackord.EventIds;
import dev.ackord.benchmarks.jobs.Balances;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Outlet;
import dev.ackord.benchmarks.jobs.Pass;
import dev.ackord.benchmarks.jobs.WrongResult;
import dev.ackord.outbox.Outbox;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** An application that changes a balance in each transaction on PostgreSQL, and keeps the event in some outbox. */
public record Caller(Balances balances, Kind kind) implements Contender {
    public enum Kind {
        ACKORD_OUTBOX,
        OWN_OUTBOX,
        NO_OUTBOX
    }

    @Override
    public Outlet start(Pass pass) throws SQLException {
        var outbox = Outbox.on(pass.stage().dataSource(), new ByteArraySerializer(), new ByteArraySerializer());
        pass.stage()
                .execute(
                        "CREATE TABLE IF NOT EXISTS own_outbox (id BIGSERIAL PRIMARY KEY, topic TEXT NOT NULL,"
                                + " event_id TEXT NOT NULL, record_key BYTEA, record_value BYTEA)",
                        "TRUNCATE ackord_outbox, own_outbox");
        Connection connection = pass.stage().dataSource().getConnection();
        return new Outlet() {
            private long sent;

            @Override
            public void send(ProducerRecord<byte[], byte[]> record) throws SQLException {
                balances.add(record.value(), connection);
                switch (kind) {
                    case ACKORD_OUTBOX -> outbox.add(connection, record);
                    case OWN_OUTBOX -> insert(connection, record);
                    case NO_OUTBOX -> {}
                }
                connection.commit();
                sent++;
            }

            @Override
            public void close() throws SQLException {
                try (connection) {
                    WrongResult.unless(
                            rows(connection) == (kind == Kind.NO_OUTBOX ? 0 : sent), "the outbox's count is wrong");
                }
            }
        };
    }

    private static void insert(Connection connection, ProducerRecord<byte[], byte[]> record) throws SQLException {
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO own_outbox VALUES (DEFAULT, ?, ?, ?, ?)")) {
            insert.setString(1, record.topic());
            insert.setString(2, EventIds.fresh());
            insert.setBytes(3, record.key());
            insert.setBytes(4, record.value());
            insert.executeUpdate();
        }
    }

    private static long rows(Connection connection) throws SQLException {
        try (Statement query = connection.createStatement();
                ResultSet count = query.executeQuery(
                        "SELECT (SELECT count(*) FROM ackord_outbox) + (SELECT count(*) FROM own_outbox)")) {
            count.next();
            return count.getLong(1);
        }
    }
}
