package dev.ackord.internal.engine;

import static org.apache.kafka.clients.producer.ProducerConfig.BATCH_SIZE_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.MAX_BLOCK_MS_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.RETRY_BACKOFF_MS_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.TRANSACTIONAL_ID_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.TRANSACTION_TIMEOUT_CONFIG;

import dev.ackord.internal.schedule.Commit;
import dev.ackord.internal.schedule.Task;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * Commits outputs and offsets in one Kafka transaction. The group's generation fences a member that has been replaced,
 * so the transactional id need not be stable: each listener takes a fresh one.
 */
final class TransactionalCommitter implements Committer {
    /** Also how long a crashed instance can hold up readers, plus the brokers' interval for expiring transactions. */
    private static final int TIMEOUT_MILLIS = 10_000;

    /** A broker turns offsets away until the last transaction's markers are written, which takes far less than 100 ms. */
    private static final int RETRY_BACKOFF_MILLIS = 10;

    private final Map<String, Object> settings;
    private final Consumer<?, ?> consumer;
    private @Nullable Producer<byte[], byte[]> producer;

    TransactionalCommitter(Map<String, Object> settings, String group, Consumer<?, ?> consumer) {
        settings.putIfAbsent(TRANSACTIONAL_ID_CONFIG, "ackord-" + group + "-" + UUID.randomUUID());
        settings.putIfAbsent(TRANSACTION_TIMEOUT_CONFIG, TIMEOUT_MILLIS);
        settings.putIfAbsent(MAX_BLOCK_MS_CONFIG, TIMEOUT_MILLIS);
        settings.putIfAbsent(BATCH_SIZE_CONFIG, 64 << 10);
        settings.putIfAbsent(RETRY_BACKOFF_MS_CONFIG, RETRY_BACKOFF_MILLIS);
        this.settings = settings;
        this.consumer = consumer;
    }

    @Override
    public void commit(Commit commit) {
        AtomicReference<@Nullable MustRewind> refusal = new AtomicReference<>();
        boolean mayHaveCommitted = false;
        try {
            Producer<byte[], byte[]> current = initializedProducer();
            current.beginTransaction();
            for (Task task : commit.staged()) {
                Callback callback = (sent, failure) -> {
                    if (failure instanceof RuntimeException e && isTheRecordsFault(e)) {
                        refusal.compareAndSet(null, new MustRewind(task, e));
                    }
                };
                for (ProducerRecord<byte[], byte[]> output : task.outputs()) {
                    var unused = current.send(output, callback);
                }
            }
            current.sendOffsetsToTransaction(commit.offsets(), consumer.groupMetadata());
            mayHaveCommitted = true;
            current.commitTransaction();
        } catch (RuntimeException e) {
            abort();
            MustRewind refused = refusal.get();
            if (refused != null) {
                throw refused;
            }
            // Until the commit was asked for, the outputs are known not to be out, and can be sent again as they are.
            throw mayHaveCommitted ? new MustRewind(null, e) : e;
        }
    }

    @Override
    public void close() {
        if (producer != null) {
            producer.close(Duration.ZERO);
            producer = null;
        }
    }

    private Producer<byte[], byte[]> initializedProducer() {
        if (producer == null) {
            producer = DeadLetterWriter.producerForAnyRecord(settings);
            producer.initTransactions();
        }
        return producer;
    }

    /** A producer that cannot abort is dead. Its successor has the same id, and so ends the open transaction. */
    private void abort() {
        try {
            if (producer != null) {
                producer.abortTransaction();
            }
        } catch (RuntimeException dead) {
            close();
        }
    }

    private static boolean isTheRecordsFault(RuntimeException e) {
        return e instanceof RecordTooLargeException
                || e instanceof RecordBatchTooLargeException
                || e instanceof InvalidRecordException
                || e instanceof InvalidTimestampException;
    }
}
