package dev.ackord.internal.engine;

import static org.apache.kafka.clients.producer.ProducerConfig.BATCH_SIZE_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.MAX_BLOCK_MS_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.RETRY_BACKOFF_MS_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.TRANSACTIONAL_ID_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.TRANSACTION_TIMEOUT_CONFIG;

import dev.ackord.internal.schedule.Commit;
import dev.ackord.internal.schedule.Task;
import java.time.Duration;
import java.util.List;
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
    private boolean open;
    /** Why a send of the open transaction failed. A refusal, which names its task, counts before other causes. */
    private AtomicReference<@Nullable RuntimeException> sendFailure = new AtomicReference<>();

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
    public void send(List<Task> tasks) {
        try {
            Producer<byte[], byte[]> current = inTransaction();
            AtomicReference<@Nullable RuntimeException> failed = sendFailure;
            for (Task task : tasks) {
                Callback callback = (sent, failure) -> {
                    if (failure instanceof RuntimeException e) {
                        RuntimeException cause = isTheRecordsFault(e) ? new MustRewind(task, e) : e;
                        failed.updateAndGet(earlier -> earlier instanceof MustRewind ? earlier : cause);
                    }
                };
                for (ProducerRecord<byte[], byte[]> output : task.outputs()) {
                    var unused = current.send(output, callback);
                    // Each further send could block for as long as the one that failed.
                    RuntimeException failure = failed.get();
                    if (failure != null) {
                        throw failure;
                    }
                }
            }
        } catch (RuntimeException e) {
            throw abortFor(e);
        }
    }

    @Override
    public void commit(Commit commit) {
        send(commit.staged());
        boolean mayHaveCommitted = false;
        try {
            Producer<byte[], byte[]> current = inTransaction();
            current.sendOffsetsToTransaction(commit.offsets(), consumer.groupMetadata());
            mayHaveCommitted = true;
            current.commitTransaction();
            open = false;
        } catch (RuntimeException e) {
            // Until the commit was asked for, the outputs are known not to be out, and can be sent again as they are.
            throw abortFor(mayHaveCommitted ? new MustRewind(null, e) : e);
        }
    }

    /** A producer that cannot abort is dead. Its successor has the same id, and so ends the open transaction. */
    @Override
    public void abort() {
        try {
            if (producer != null && open) {
                producer.abortTransaction();
            }
        } catch (RuntimeException dead) {
            closeProducer();
        } finally {
            open = false;
        }
    }

    @Override
    public void close() {
        abort();
        closeProducer();
    }

    private Producer<byte[], byte[]> inTransaction() {
        boolean begins = !open;
        // Set first, so that a producer which fails to begin also fails to abort, and is replaced.
        open = true;
        if (begins) {
            sendFailure = new AtomicReference<>();
        }
        if (producer == null) {
            producer = DeadLetterWriter.producerForAnyRecord(settings);
            producer.initTransactions();
        }
        if (begins) {
            producer.beginTransaction();
        }
        return producer;
    }

    private RuntimeException abortFor(RuntimeException failure) {
        abort();
        return sendFailure.get() instanceof MustRewind refusal ? refusal : failure;
    }

    private void closeProducer() {
        if (producer != null) {
            producer.close(Duration.ZERO);
            producer = null;
        }
    }

    private static boolean isTheRecordsFault(RuntimeException e) {
        return e instanceof RecordTooLargeException
                || e instanceof RecordBatchTooLargeException
                || e instanceof InvalidRecordException
                || e instanceof InvalidTimestampException;
    }
}
