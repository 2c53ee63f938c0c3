package dev.ackord.docs;

import dev.ackord.Ackord;
import dev.ackord.inbox.EventId;
import dev.ackord.inbox.Inbox;
import dev.ackord.listen.Ordering;
import java.sql.PreparedStatement;
import java.util.Map;
import javax.sql.DataSource;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The README's example, here so that it compiles. */
final class ReadmeExample {
    private ReadmeExample() {}

    static void run(DataSource dataSource) throws InterruptedException {
        // docs:start readme
        Inbox inbox = Inbox.on(dataSource, EventId.header("eventId")).sharingTransactions();
        String credit = "UPDATE account SET balance = balance + ? WHERE id = ?";

        try (Ackord ackord = Ackord.connect(Map.of("bootstrap.servers", "localhost:9092"))) {
            ackord.listener("ledger", new StringDeserializer(), new LongDeserializer())
                    .topics("payments")
                    .ordering(Ordering.KEY)
                    .concurrency(8)
                    .start(inbox.onRecord((payment, connection) -> {
                        try (PreparedStatement update = connection.prepareStatement(credit)) {
                            update.setLong(1, payment.value());
                            update.setString(2, payment.key());
                            update.executeUpdate();
                        }
                    }))
                    .awaitTermination();
        }
        // docs:end
    }
}
