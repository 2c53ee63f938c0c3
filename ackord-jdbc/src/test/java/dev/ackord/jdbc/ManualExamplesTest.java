package dev.ackord.jdbc;

import static dev.ackord.jdbc.TestDatabase.execute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.Ackord;
import dev.ackord.inbox.EventId;
import dev.ackord.inbox.Inbox;
import dev.ackord.listen.Listener;
import dev.ackord.listen.Ordering;
import dev.ackord.listen.RecordHandler;
import dev.ackord.outbox.Backlog;
import dev.ackord.outbox.Outbox;
import dev.ackord.outbox.Relay;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.database.DatabaseKind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** The examples of the pages on the inbox and the outbox, run as one service. */
class ManualExamplesTest extends DatabaseContract {
    private final Map<String, String> charges = new ConcurrentHashMap<>();

    ManualExamplesTest() {
        super(DatabaseKind.H2);
    }

    @Test
    void anOrderTravelsFromTheOutboxIntoTheInbox() throws Exception {
        database.execute("CREATE TABLE orders (sku VARCHAR(20))");
        database.execute("CREATE TABLE stock AS SELECT 'apple' AS sku, 0 AS reserved");
        try (Ackord ackord = Ackord.connect(KafkaCluster.shared().clientSettings())) {
            ackord.createTopic("orders", 1);
            Relay relay = placeOrder(ackord, database.pool(), "apple");
            Listener stock = reserveStock(ackord, database.pool());
            ackord.listener("billing", new StringDeserializer(), new StringDeserializer())
                    .topics("orders")
                    .start(charge());
            await().until(() -> database.count("stock WHERE reserved = 1") == 1 && charges.containsValue("1"));
            assertThat(relay.isActive()).isTrue();
            assertThat(stock.assignment()).hasSize(1);
            retryAll(database.pool());
        }
    }

    private static Listener reserveStock(Ackord ackord, DataSource dataSource) {
        // docs:start inbox
        Inbox inbox = Inbox.on(dataSource, EventId.header("eventId")).sharingTransactions();
        Listener listener = ackord.listener("inventory", new StringDeserializer(), new StringDeserializer())
                .topics("orders")
                .ordering(Ordering.KEY)
                .concurrency(8)
                .start(inbox.onRecord((order, connection) -> {
                    String sql = "UPDATE stock SET reserved = reserved + ? WHERE sku = ?";
                    try (PreparedStatement update = connection.prepareStatement(sql)) {
                        update.setInt(1, Integer.parseInt(order.value()));
                        update.setString(2, order.key());
                        update.executeUpdate();
                    }
                }));
        // docs:end
        return listener;
    }

    private static Relay placeOrder(Ackord ackord, DataSource dataSource, String sku) throws SQLException {
        // docs:start outbox
        Outbox<String, String> outbox = Outbox.on(dataSource, new StringSerializer(), new StringSerializer());
        Relay relay = Relay.start(ackord, dataSource);

        try (Connection connection = dataSource.getConnection()) {
            connection.setAutoCommit(false);
            insertOrder(connection, sku);
            outbox.add(connection, new ProducerRecord<>("orders", sku, "1"));
            connection.commit();
        }
        // docs:end
        return relay;
    }

    private static void insertOrder(Connection connection, String sku) throws SQLException {
        execute(connection, "INSERT INTO orders VALUES (?)", sku);
    }

    private static void retryAll(DataSource dataSource) throws SQLException {
        // docs:start outbox-backlog
        Backlog backlog = Backlog.of(dataSource);
        for (Backlog.SetAside row : backlog.setAside(100)) {
            System.out.println(row.id() + " " + row.topic() + " " + row.reason());
            backlog.retry(row.id());
        }
        // docs:end
    }

    private interface Gateway {
        void charge(String amount, String idempotencyKey);
    }

    private RecordHandler<String, String> charge() {
        Gateway gateway = (amount, key) -> charges.putIfAbsent(key, amount);
        // docs:start idempotency-key
        EventId eventId = EventId.header("eventId");
        RecordHandler<String, String> handler = order -> gateway.charge(order.value(), eventId.of(order));
        // docs:end
        return handler;
    }
}
