package dev.ackord.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.Ackord;
import dev.ackord.jdbc.DatabaseContract;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.database.DatabaseKind;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A database, a topic of one partition, and ways to fill the one and read the other. */
abstract class OutboxFixture extends DatabaseContract {
    final KafkaCluster kafka;
    Ackord ackord;
    String topic;

    OutboxFixture(DatabaseKind kind, KafkaCluster kafka) {
        super(kind);
        this.kafka = kafka;
    }

    @BeforeEach
    void connect() {
        ackord = Ackord.connect(kafka.clientSettings());
        topic = kafka.newTopic("outbox", 1);
    }

    @AfterEach
    void stopRelays() {
        if (ackord != null) {
            ackord.close();
        }
    }

    static Outbox<String, String> outboxOn(DataSource dataSource) {
        return Outbox.on(dataSource, new StringSerializer(), new StringSerializer());
    }

    Outbox<String, String> outbox() {
        return outboxOn(database.pool());
    }

    Backlog backlog() {
        return Backlog.of(database.pool());
    }

    ProducerRecord<String, String> record(String key, String value) {
        return new ProducerRecord<>(topic, key, value);
    }

    Connection begin() throws SQLException {
        Connection connection = database.pool().getConnection();
        connection.setAutoCommit(false);
        return connection;
    }

    void commit(List<ProducerRecord<String, String>> records) throws SQLException {
        Outbox<String, String> outbox = outbox();
        try (Connection connection = begin()) {
            for (ProducerRecord<String, String> record : records) {
                outbox.add(connection, record);
            }
            connection.commit();
        }
    }

    void awaitDepth(long depth) {
        Backlog backlog = backlog();
        await().until(() -> backlog.depth() == depth);
    }

    /** The topic's records, once there are that many. A commit reaches readers a moment after the relay. */
    List<ConsumerRecord<String, String>> published(int atLeast) {
        return await().until(() -> kafka.read(topic), records -> records.size() >= atLeast);
    }

    List<String> publishedValues(int atLeast) {
        return published(atLeast).stream().map(ConsumerRecord::value).toList();
    }

    static String header(ConsumerRecord<?, ?> record, String name) {
        return new String(record.headers().lastHeader(name).value(), UTF_8);
    }
}
