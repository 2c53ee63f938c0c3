package dev.ackord.spring.internal.inbox;

import dev.ackord.inbox.Claim;
import dev.ackord.listen.RecordFailedException;
import dev.ackord.spring.Inbox;
import dev.ackord.spring.internal.TransactionalDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.kafka.support.KafkaUtils;
import org.springframework.messaging.converter.MessageConversionException;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;

/** Runs work for the new events among some records, in a Spring transaction that also stores their ids. */
final class InboxTransactions {
    private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);

    private final dev.ackord.inbox.Inbox inbox;
    private final TransactionalDatabase database;
    private final TransactionTemplate template;

    InboxTransactions(dev.ackord.inbox.Inbox inbox, TransactionChoice choice) {
        this.inbox = inbox;
        database = choice.database();
        template = new TransactionTemplate(database.manager(), choice.definition());
    }

    /** The failure for a record without an id, in a type that no error handler retries. */
    static RuntimeException unidentified(RecordFailedException failure) {
        Throwable cause = Objects.requireNonNull(failure.getCause());
        return new MessageConversionException("The inbox cannot tell this record's event id", cause);
    }

    /**
     * Returns if, and only if, the transaction has committed. The work for several records runs a second time if the
     * first gave way on a lock.
     *
     * @param again gives the records for that second time
     * @return whether any event was new, so that the work ran
     * @throws RecordFailedException naming a record that has no id
     */
    <K, V> boolean run(
            List<ConsumerRecord<K, V>> records,
            Supplier<List<ConsumerRecord<K, V>>> again,
            Consumer<List<ConsumerRecord<K, V>>> work) {
        String group = Objects.requireNonNull(KafkaUtils.getConsumerGroupId());
        Claim<K, V> claim = inbox.claim(group, records);
        claim.beImpatient();
        try {
            return transact(claim, work);
        } catch (RuntimeException e) {
            if (!claim.lostPatience(e)) {
                throw e;
            }
            return transact(inbox.claim(group, again.get()), work);
        }
    }

    private <K, V> boolean transact(Claim<K, V> claim, Consumer<List<ConsumerRecord<K, V>>> work) {
        Transaction<K, V> transaction = new Transaction<>(claim);
        try {
            template.executeWithoutResult(status -> transaction.run(work));
        } catch (RuntimeException e) {
            if (!transaction.committed) {
                claim.failed(e);
                throw e;
            }
            LOG.error("An after-commit hook failed. The event is applied, so it is not tried again.", e);
        }
        Assert.state(transaction.committed, "The inbox's transaction was rolled back.");
        claim.committed();
        return transaction.anyNew;
    }

    /** Lets the next record of a shared transaction find what it would in one of its own. */
    void endRecord() {
        database.flushAndClear();
    }

    private final class Transaction<K, V> implements TransactionSynchronization {
        private final Claim<K, V> claim;
        private @Nullable Connection connection;
        private boolean anyNew;
        private boolean committed;

        Transaction(Claim<K, V> claim) {
            this.claim = claim;
        }

        void run(Consumer<List<ConsumerRecord<K, V>>> work) {
            Connection current = database.connection();
            connection = current;
            TransactionSynchronizationManager.registerSynchronization(this);
            List<ConsumerRecord<K, V>> fresh;
            try {
                fresh = claim.take(current);
            } catch (SQLException e) {
                throw TransactionalDatabase.translate("Claiming event ids", e);
            }
            anyNew = !fresh.isEmpty();
            if (anyNew) {
                work.accept(fresh);
                // Registered last, to run after the listener's own before-commit hooks.
                TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void beforeCommit(boolean readOnly) {
                        verify(current);
                    }
                });
            }
        }

        @Override
        public int getOrder() {
            return Ordered.HIGHEST_PRECEDENCE;
        }

        @Override
        public void afterCompletion(int status) {
            committed = status == STATUS_COMMITTED;
            claim.release(Objects.requireNonNull(connection));
        }

        private void verify(Connection current) {
            try {
                claim.verify(current);
            } catch (SQLException e) {
                throw TransactionalDatabase.translate("Checking the inbox's transaction", e);
            }
        }
    }
}
