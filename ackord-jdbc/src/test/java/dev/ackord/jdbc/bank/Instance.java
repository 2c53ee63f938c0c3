package dev.ackord.jdbc.bank;

import dev.ackord.Ackord;
import dev.ackord.inbox.EventId;
import dev.ackord.inbox.Inbox;
import dev.ackord.jdbc.TestDatabase;
import dev.ackord.listen.Listener;
import dev.ackord.listen.ListenerBuilder;
import dev.ackord.listen.Ordering;
import dev.ackord.outbox.Relay;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.slf4j.LoggerFactory;

/** One process of the bank. An event has its account as the key, and "version,amount" or a poison as the value. */
public final class Instance {
    static final String MOVEMENTS = "movements";
    static final String ENRICHED = "enriched";
    static final String ENRICHER_POISON = "poison-for-enricher";
    static final String BOOKKEEPER_POISON = "poison-for-bookkeeper";

    /** The names of the two that listen are also their groups. */
    enum Service {
        TELLER,
        ENRICHER,
        BOOKKEEPER
    }

    private Instance() {}

    /** Takes the service, the brokers, the URLs of the teller's and the bookkeeper's databases, and the retention. */
    public static void main(String[] arguments) {
        Vitals.reportOnRequest();
        try {
            Ackord ackord = Ackord.connect(Map.of(
                    "bootstrap.servers", arguments[1], "session.timeout.ms", 3000, "heartbeat.interval.ms", 500));
            switch (Service.valueOf(arguments[0])) {
                case TELLER -> moveMoney(ackord, TestDatabase.poolOn(arguments[2]));
                case ENRICHER -> enrich(ackord).awaitTermination();
                case BOOKKEEPER ->
                    keepBooks(ackord, TestDatabase.poolOn(arguments[3]), Duration.parse(arguments[4]))
                            .awaitTermination();
            }
        } catch (InterruptedException | RuntimeException e) {
            LoggerFactory.getLogger(Instance.class).error("The service ended", e);
        }
        System.exit(1);
    }

    private static void moveMoney(Ackord ackord, DataSource pool) throws InterruptedException {
        Relay.builder(ackord, pool).lease(Duration.ofSeconds(2)).start();
        new Teller(pool).work();
    }

    private static ListenerBuilder<String, String> listener(Ackord ackord, Service service, String topic) {
        return ackord.listener(service.name(), new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .ordering(Ordering.KEY)
                .concurrency(4)
                .backOff(Duration.ofMillis(20), Duration.ofMillis(500));
    }

    private static Listener enrich(Ackord ackord) {
        return listener(ackord, Service.ENRICHER, MOVEMENTS)
                .startTransform(new StringSerializer(), new StringSerializer(), movement -> {
                    if (movement.value().startsWith(ENRICHER_POISON)) {
                        throw new IllegalArgumentException("planted");
                    }
                    return List.of(new ProducerRecord<>(ENRICHED, movement.key(), movement.value() + ",EUR"));
                });
    }

    private static Listener keepBooks(Ackord ackord, DataSource pool, Duration retention) {
        Inbox inbox = Inbox.on(pool, EventId.header("eventId"))
                .sharingTransactions()
                .retaining(retention)
                .idleTimeout(Duration.ofSeconds(3));
        return listener(ackord, Service.BOOKKEEPER, ENRICHED).start(inbox.onRecord(Instance::book));
    }

    private static void book(ConsumerRecord<String, String> event, Connection connection) throws SQLException {
        int account = Integer.parseInt(event.key());
        TestDatabase.execute(connection, "INSERT INTO entry (account, event) VALUES (?, ?)", account, event.value());
        // A poison fails here, after a write that must be undone.
        long amount = Long.parseLong(event.value().split(",", -1)[1]);
        TestDatabase.execute(connection, "UPDATE account SET balance = balance + ? WHERE id = ?", amount, account);
    }
}
