package dev.ackord.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.zaxxer.hikari.HikariDataSource;
import dev.ackord.Ackord;
import dev.ackord.inbox.EventId;
import dev.ackord.inbox.Inbox;
import dev.ackord.listen.Delivery;
import dev.ackord.listen.Listener;
import dev.ackord.listen.Ordering;
import dev.ackord.listen.SliceHandler;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import javax.sql.DataSource;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;

/** One listener process of the demo. It reports to its parent on standard output. */
final class ListenerMain {
    static final String READY = "ready";
    static final String SKIPPED = "skipped ";
    static final String TRAPPED = "trapped";

    private static final int CONCURRENCY = 4;
    private static final EventId EVENT_ID = EventId.header("eventId");

    private final ListenerJob job;

    private ListenerMain(ListenerJob job) {
        this.job = job;
    }

    /** The one argument is the member's name, under which a restarted listener takes over at once from its dead self. */
    public static void main(String[] args) throws IOException, InterruptedException {
        String line = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
        new ListenerMain(new ObjectMapper().readValue(line, ListenerJob.class)).listen(args[0]);
    }

    private void listen(String member) throws InterruptedException {
        try (HikariDataSource pool = new HikariDataSource();
                Ackord ackord = Ackord.connect(job.kafka())) {
            pool.setJdbcUrl(job.jdbcUrl());
            pool.setMaximumPoolSize(CONCURRENCY + 1);
            Listener listener = ackord.listener(job.name(), new StringDeserializer(), new StringDeserializer())
                    .topics(job.name())
                    .ordering(Ordering.KEY)
                    .concurrency(CONCURRENCY)
                    .backOff(Duration.ofMillis(50), Duration.ofSeconds(1))
                    .setting("group.protocol", "classic")
                    .setting("group.instance.id", member)
                    .setting("heartbeat.interval.ms", 500)
                    .start(job.inbox() ? withInbox(pool) : withoutInbox(pool));
            boolean stopped = false;
            while (listener.assignment().isEmpty() && !stopped) {
                stopped = listener.awaitTermination(Duration.ofMillis(20));
            }
            System.out.println(READY);
            listener.awaitTermination();
        }
    }

    private SliceHandler<String, String> withInbox(DataSource pool) {
        Inbox inbox = Inbox.on(pool, EVENT_ID).sharingTransactions();
        SliceHandler<String, String> handler = inbox.onRecord(this::apply);
        return new Watched(handler::handle, inbox::duplicatesSkipped);
    }

    /** The same shared transactions, and nothing that recognises a repeat. */
    private SliceHandler<String, String> withoutInbox(DataSource pool) {
        Transaction transaction = (records, delivery) -> {
            try (Connection connection = pool.getConnection()) {
                connection.setAutoCommit(false);
                for (ConsumerRecord<String, String> record : records) {
                    apply(record, connection);
                }
                connection.commit();
            }
        };
        return new Watched(transaction, () -> 0);
    }

    private void apply(ConsumerRecord<String, String> record, Connection connection) throws SQLException {
        if (job.checksOrders()) {
            Orders.requireQuantity(record.value());
        }
        job.table().append(connection, EVENT_ID.of(record), record.key(), record.value());
    }

    private interface Transaction {
        void run(List<ConsumerRecord<String, String>> records, Delivery delivery) throws Exception;
    }

    /** Acts at the worst moment for a crash: the database has committed, and the offsets have not. */
    private final class Watched implements SliceHandler<String, String> {
        private final Transaction transaction;
        private final LongSupplier duplicatesSkipped;

        Watched(Transaction transaction, LongSupplier duplicatesSkipped) {
            this.transaction = transaction;
            this.duplicatesSkipped = duplicatesSkipped;
        }

        @Override
        public Form form() {
            return Form.GROUP;
        }

        @Override
        public void handle(List<ConsumerRecord<String, String>> records, Delivery delivery) throws Exception {
            transaction.run(records, delivery);
            System.out.println(SKIPPED + duplicatesSkipped.getAsLong());
            if (records.stream().map(EVENT_ID::of).anyMatch(job.trapEventId()::equals)
                    && Files.deleteIfExists(Path.of(job.trapToken()))) {
                System.out.println(TRAPPED);
                Thread.sleep(Long.MAX_VALUE);
            }
        }
    }
}
