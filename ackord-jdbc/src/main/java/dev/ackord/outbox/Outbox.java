package dev.ackord.outbox;

import static java.util.Objects.requireNonNull;

import dev.ackord.AckordException;
import dev.ackord.EventIds;
import dev.ackord.Telemetry;
import dev.ackord.internal.jdbc.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Serializer;

/**
 * Stores records in the caller's database transaction, for a {@link Relay} to publish once it has committed. Any
 * thread may use it. Outboxes of different types on one database share a table and a relay.
 */
public final class Outbox<K, V> {
    private static final Pattern TOPIC_NAME = Pattern.compile("(?!\\.{1,2}$)[A-Za-z0-9._-]{1,249}");

    private final Database database;
    private final Serializer<K> keySerializer;
    private final Serializer<V> valueSerializer;
    private final Telemetry telemetry;

    private Outbox(Database database, Serializer<K> keySerializer, Serializer<V> valueSerializer, Telemetry telemetry) {
        this.database = database;
        this.keySerializer = requireNonNull(keySerializer, "keySerializer");
        this.valueSerializer = requireNonNull(valueSerializer, "valueSerializer");
        this.telemetry = requireNonNull(telemetry, "telemetry");
    }

    /**
     * Creates the outbox's tables if they are missing: now, or on first use if the database is down.
     *
     * @throws AckordException if the database is not supported, or the tables can be neither read nor created
     */
    public static <K, V> Outbox<K, V> on(
            DataSource dataSource, Serializer<K> keySerializer, Serializer<V> valueSerializer) {
        return new Outbox<>(Database.open(dataSource, "outbox"), keySerializer, valueSerializer, Telemetry.NONE);
    }

    /** An outbox that also stores the trace context of the thread that adds a record. */
    public Outbox<K, V> tracing(Telemetry telemetry) {
        return new Outbox<>(database, keySerializer, valueSerializer, telemetry);
    }

    /** Adds the record under a fresh event id, which it returns. An id among the record's headers is replaced. */
    public String add(Connection connection, ProducerRecord<K, V> record) throws SQLException {
        return add(connection, record, EventIds.fresh());
    }

    /**
     * Adds the record under {@code eventId}, which it returns.
     *
     * @throws IllegalStateException if the connection is in auto-commit mode, and so has no transaction to join
     */
    public String add(Connection connection, ProducerRecord<K, V> record, String eventId) throws SQLException {
        if (connection.getAutoCommit()) {
            throw new IllegalStateException("The outbox joins your transaction, but this connection is in auto-commit"
                    + " mode. Call setAutoCommit(false), and commit the record together with your own writes.");
        }
        String topic = record.topic();
        if (!TOPIC_NAME.matcher(topic).matches()) {
            throw new IllegalArgumentException(
                    "'" + topic + "' cannot be a topic. Use 1 to 249 ASCII letters, digits, '.', '_' and '-'.");
        }
        // This constructor copies the headers, so the caller's record stays as it is.
        Headers headers = new ProducerRecord<>(topic, null, null, null, null, record.headers()).headers();
        EventIds.stamp(headers, eventId);
        telemetry.inject(topic, headers);
        byte[] key = keySerializer.serialize(topic, headers, record.key());
        byte[] value = valueSerializer.serialize(topic, headers, record.value());
        // Creates the tables, if the database was down until now.
        database.product();
        RowWriter.insert(
                connection, new ProducerRecord<>(topic, record.partition(), record.timestamp(), key, value, headers));
        return eventId;
    }
}
