package dev.ackord.inbox;

import dev.ackord.listen.Delivery;
import dev.ackord.listen.SliceHandler;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One transaction for each slice: claim the ids, apply the new events, commit. */
final class InboxHandler<K, V> implements SliceHandler<K, V> {
    private static final Logger log = LoggerFactory.getLogger(InboxHandler.class);

    @FunctionalInterface
    interface Work<K, V> {
        void apply(List<ConsumerRecord<K, V>> fresh, GuardedConnection connection) throws Exception;
    }

    private final Inbox inbox;
    private final Form form;
    private final Work<K, V> work;

    InboxHandler(Inbox inbox, Form form, Work<K, V> work) {
        this.inbox = inbox;
        this.form = form;
        this.work = work;
    }

    @Override
    public Form form() {
        return form;
    }

    @Override
    public void handle(List<ConsumerRecord<K, V>> records, Delivery delivery) throws Exception {
        Claim<K, V> claim = inbox.claim(delivery.group(), records);
        claim.beImpatient();
        try {
            transact(claim, delivery);
        } catch (Exception e) {
            if (!claim.lostPatience(e)) {
                throw e;
            }
            transact(inbox.claim(delivery.group(), delivery.reread(records)), delivery);
        }
    }

    private void transact(Claim<K, V> claim, Delivery delivery) throws Exception {
        try (Transaction transaction = new Transaction(claim, delivery)) {
            transaction.run();
            claim.committed();
        } catch (Exception e) {
            claim.failed(e);
            throw e;
        }
    }

    private final class Transaction implements AutoCloseable {
        private final long start = System.nanoTime();
        private final Claim<K, V> claim;
        private final Delivery delivery;
        private final Connection connection;
        private boolean wasAutoCommit;
        private boolean committed;
        private long handlerOwnNanos;

        Transaction(Claim<K, V> claim, Delivery delivery) {
            this.claim = claim;
            this.delivery = delivery;
            connection = inbox.connect();
        }

        void run() throws Exception {
            wasAutoCommit = connection.getAutoCommit();
            if (wasAutoCommit) {
                connection.setAutoCommit(false);
            }
            List<ConsumerRecord<K, V>> fresh = claim.take(connection, true);
            if (!fresh.isEmpty()) {
                apply(fresh);
            }
            claim.dialect().commit(connection);
            committed = true;
        }

        private void apply(List<ConsumerRecord<K, V>> fresh) throws Exception {
            GuardedConnection guarded = new GuardedConnection(connection, claim.dialect());
            long handlerStart = System.nanoTime();
            try {
                work.apply(fresh, guarded);
            } finally {
                handlerOwnNanos = System.nanoTime() - handlerStart - guarded.end();
            }
        }

        @Override
        public void close() {
            try (connection) {
                if (!committed) {
                    connection.rollback();
                }
                claim.release(connection);
                // Not reached after a failed rollback, where it would commit.
                if (wasAutoCommit) {
                    connection.setAutoCommit(true);
                }
            } catch (SQLException e) {
                log.debug("Could not tidy a connection", e);
            }
            delivery.addDatabaseTime(System.nanoTime() - start - handlerOwnNanos);
        }
    }
}
