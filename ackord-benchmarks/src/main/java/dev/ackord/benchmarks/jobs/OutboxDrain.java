package dev.ackord.benchmarks.jobs;

import dev.ackord.EventIds;
import dev.ackord.outbox.Outbox;
import dev.ackord.testkit.database.DatabaseKind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A relay empties a filled outbox. The clock runs from its start, connecting included, until the last row is deleted. */
@SuppressWarnings("try") // A running contender is only ever closed.
public final class OutboxDrain extends Throughput {
    private static final int BYTES_PER_INSERT = 2 << 20;

    /** The rows that {@code Outbox.add} would write, which takes a round trip for each. */
    private static final String INSERT = """
            INSERT INTO ackord_outbox (added_at, lane, size_bytes, topic, record_key, record_value, headers)
            SELECT 0, hashtextextended(encode(key, 'hex'), 0), length(key) + length(value) + 15 + length(id), ?, key, value,
                   int4send(7) || 'eventId'::bytea || int4send(length(id)) || id
            FROM unnest(?, ?, ?) AS event (key, value, id)""";

    private final Sink sink = Sink.topic();

    @Override
    public Optional<DatabaseKind> database() {
        return Optional.of(DatabaseKind.POSTGRESQL);
    }

    @Override
    public void prepare(Stage stage) {
        Outbox.on(stage.dataSource(), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Filling takes a while, so a warm-up pass is not cut short but small. */
    @Override
    double warmUp(Stage stage, Contender contender, Duration limit) throws Exception {
        return time(stage, contender, stage.records() / 3).score();
    }

    @Override
    Measurement time(Stage stage, Contender contender, int records) throws Exception {
        Span span = new Span(0, Math.max(1, records));
        Pass pass = stage.pass("", value -> {});
        sink.empty(pass);
        fill(pass, span);
        Meter meter = new Meter();
        meter.start();
        Measurement measurement;
        try (var running = contender.start(pass)) {
            Await.until("the outbox is empty", stage.patience(), () -> isEmpty(stage));
            measurement = meter.stop(span.size());
        }
        Topics.readOutput(pass, span).verify();
        sink.discard(pass);
        return measurement;
    }

    private static void fill(Pass pass, Span span) throws SQLException {
        Stage stage = pass.stage();
        Events events = new Events(stage.shape());
        int step = BYTES_PER_INSERT / stage.shape().valueBytes();
        stage.execute("TRUNCATE ackord_outbox");
        try (Connection connection = stage.dataSource().getConnection();
                PreparedStatement insert = connection.prepareStatement(INSERT)) {
            insert.setString(1, pass.outputTopic());
            for (int from = 0; from < span.to(); from += step) {
                var records = new Span(from, Math.min(from + step, span.to()))
                        .indexes()
                        .mapToObj(index -> events.record("", index))
                        .toList();
                insert.setObject(2, records.stream().map(ProducerRecord::key).toArray(byte[][]::new));
                insert.setObject(3, records.stream().map(ProducerRecord::value).toArray(byte[][]::new));
                insert.setObject(
                        4,
                        records.stream()
                                .map(record -> record.headers()
                                        .lastHeader(EventIds.HEADER)
                                        .value())
                                .toArray(byte[][]::new));
                insert.executeUpdate();
            }
            connection.commit();
        }
        stage.execute("ANALYZE ackord_outbox");
    }

    private static boolean isEmpty(Stage stage) throws SQLException {
        try (Connection connection = stage.dataSource().getConnection();
                PreparedStatement query =
                        connection.prepareStatement("SELECT id FROM ackord_outbox ORDER BY id DESC LIMIT 1");
                ResultSet last = query.executeQuery()) {
            return !last.next();
        }
    }
}
