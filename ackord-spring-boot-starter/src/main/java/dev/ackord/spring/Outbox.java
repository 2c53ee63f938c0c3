package dev.ackord.spring;

import dev.ackord.Ackord;
import dev.ackord.EventIds;
import dev.ackord.Telemetry;
import dev.ackord.outbox.Backlog;
import dev.ackord.outbox.Relay;
import dev.ackord.spring.internal.Codecs;
import dev.ackord.spring.internal.TransactionalDatabase;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Stores records in the current Spring transaction, and publishes them once it has committed. It takes its serializers
 * and Kafka settings from a {@link ProducerFactory}, and runs a {@link Relay} until it is closed.
 */
public final class Outbox<K, V> implements AutoCloseable {
    /** Marks a transaction whose commit has begun. Spring leaves it bound while the after-commit hooks run. */
    private static final TransactionSynchronization COMMITTING = new TransactionSynchronization() {};

    private final TransactionalDatabase database;
    private final TransactionTemplate currentTransaction;
    private final dev.ackord.outbox.Outbox<K, V> rows;
    private final Ackord ackord;
    private final Relay relay;
    private final TransactionSynchronization wakeRelay;

    /** For a second database. The first one's outbox is a bean already. */
    public Outbox(PlatformTransactionManager manager, ProducerFactory<K, V> producers) {
        this(manager, producers, Telemetry.NONE);
    }

    Outbox(PlatformTransactionManager manager, ProducerFactory<K, V> producers, Telemetry telemetry) {
        database = TransactionalDatabase.require(manager, "The outbox");
        currentTransaction = new TransactionTemplate(manager);
        currentTransaction.setPropagationBehavior(TransactionDefinition.PROPAGATION_MANDATORY);
        Map<String, Object> settings = new HashMap<>(producers.getConfigurationProperties());
        rows = dev.ackord.outbox.Outbox.on(
                        database.dataSource(),
                        Codecs.serializer(producers.getKeySerializer(), producers, true),
                        Codecs.serializer(producers.getValueSerializer(), producers, false))
                .tracing(telemetry);
        // The relay sends bytes, which an interceptor does not expect.
        settings.remove(ProducerConfig.INTERCEPTOR_CLASSES_CONFIG);
        settings.computeIfPresent(ProducerConfig.CLIENT_ID_CONFIG, (key, id) -> id + "-outbox");
        ackord = Ackord.connectLazily(settings, Telemetry.NONE);
        try {
            relay = Relay.start(ackord, database.dataSource());
        } catch (RuntimeException e) {
            ackord.close();
            throw e;
        }
        wakeRelay = new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                relay.wake();
            }
        };
        if (manager instanceof ConfigurableTransactionManager configurable) {
            configurable.addListener(new CommitMarker());
        }
    }

    /** As {@link #add(ProducerRecord)}. */
    public String add(String topic, @Nullable K key, @Nullable V value) {
        return add(new ProducerRecord<>(topic, key, value));
    }

    /** As {@link #add(ProducerRecord, String)}, under a fresh event id. */
    public String add(ProducerRecord<K, V> record) {
        return add(record, EventIds.fresh());
    }

    /**
     * Adds the record to the current transaction, with the header {@code eventId}. If that fails, the transaction can
     * only roll back.
     *
     * @return the event id
     * @throws IllegalTransactionStateException if the outbox's database has no open transaction on this thread
     */
    public String add(ProducerRecord<K, V> record, String eventId) {
        if (!database.hasTransaction()
                || TransactionSynchronizationManager.getSynchronizations().contains(COMMITTING)) {
            throw new IllegalTransactionStateException("The outbox joins the current transaction, but its database has"
                    + " none open on this thread. Call it from a @Transactional method or an @Inbox listener, before"
                    + " the commit.");
        }
        currentTransaction.executeWithoutResult(status -> {
            try {
                rows.add(database.connection(), record, eventId);
            } catch (SQLException e) {
                throw TransactionalDatabase.translate("Adding to the outbox", e);
            }
            TransactionSynchronizationManager.registerSynchronization(wakeRelay);
        });
        return eventId;
    }

    /** The rows that wait, and those that are set aside. */
    public Backlog backlog() {
        return Backlog.of(database.dataSource());
    }

    /** What keeps this instance's relay from publishing. */
    public Optional<String> problem() {
        return relay.problem();
    }

    @Override
    public void close() {
        ackord.close();
    }

    private static final class CommitMarker implements TransactionExecutionListener {
        @Override
        public void beforeCommit(TransactionExecution transaction) {
            if (transaction.isNewTransaction() && TransactionSynchronizationManager.isSynchronizationActive()) {
                TransactionSynchronizationManager.registerSynchronization(COMMITTING);
            }
        }
    }
}
