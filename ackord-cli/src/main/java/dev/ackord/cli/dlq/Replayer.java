package dev.ackord.cli.dlq;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.Text;
import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.RangeReader;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Sends letters back in Kafka transactions that also record how far it got, so that a kill repeats nothing. */
final class Replayer {
    /** Consumers of the original topic wait behind an open transaction, so each is kept short. */
    private static final Duration COMMIT_EVERY = Duration.ofMillis(500);

    private static final Duration ABORT_AFTER = Duration.ofSeconds(30);
    private static final int LARGEST_REQUEST = 32 << 20;

    private final Producer<byte[], byte[]> producer;
    private final Selection selection;
    private final ReplayHistory history;
    private final LongConsumer progress;
    /** The next offset of each dead-letter partition that the open transaction has sent from. */
    private final Map<Integer, Long> uncommitted = new HashMap<>();

    private final AtomicReference<@Nullable String> tooLarge = new AtomicReference<>();
    private long began;
    private long sent;
    private long committed;

    private Replayer(
            Producer<byte[], byte[]> producer, ReplayHistory history, Selection selection, LongConsumer progress) {
        this.producer = producer;
        this.selection = selection;
        this.history = history;
        this.progress = progress;
    }

    /** Returns how many letters it sent, and tells {@code progress} the count after each commit. */
    static long replay(Cluster cluster, LetterTopic topic, Selection selection, LongConsumer progress) {
        ReplayHistory.createIfMissing(cluster, topic);
        Producer<byte[], byte[]> producer = newProducer(cluster, ReplayHistory.topic(topic));
        try {
            // This ends whatever an earlier or a concurrent replay has begun, so the history is final after it.
            producer.initTransactions();
            return new Replayer(producer, new ReplayHistory(cluster, topic), selection, progress).sendAll(topic);
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    private long sendAll(LetterTopic topic) {
        try {
            topic.forEach(letter -> {
                if (selection.includes(letter) && !history.hasSent(letter)) {
                    send(letter);
                }
                if (System.nanoTime() - began > COMMIT_EVERY.toNanos()) {
                    commit();
                }
            });
            commit();
            return committed;
        } catch (KafkaException e) {
            abort();
            throw explain(e);
        }
    }

    /** Lets the consumers of the original topic read on at once. */
    private void abort() {
        try {
            producer.abortTransaction();
        } catch (KafkaException | IllegalStateException noneOpenOrOutOfReach) {
            // The brokers end any that is left, at its time-out.
        }
    }

    private void send(DeadLetter letter) {
        if (uncommitted.isEmpty()) {
            producer.beginTransaction();
            began = System.nanoTime();
        }
        TopicPartition source = RangeReader.partitionOf(letter.record());
        long offset = letter.record().offset();
        String destination = letter.origin().topic();
        var unused = producer.send(letter.toReplay(), (written, failure) -> {
            if (failure instanceof RecordTooLargeException) {
                tooLarge.compareAndSet(
                        null,
                        "The letter at offset " + offset + " of " + source + " is too large for " + destination
                                + ". Raise that topic's max.message.bytes, or leave the letter out with a filter.");
            }
        });
        uncommitted.put(source.partition(), offset + 1);
        sent++;
    }

    private void commit() {
        if (!uncommitted.isEmpty()) {
            uncommitted.forEach((partition, next) -> {
                var unused = producer.send(history.entry(selection, partition, next));
            });
            producer.commitTransaction();
            uncommitted.clear();
            committed = sent;
            progress.accept(committed);
        }
    }

    private RuntimeException explain(KafkaException failure) {
        String soFar =
                " " + Text.count(committed, "letter") + " went back before that. Run the command again to go on.";
        if (tooLarge.get() != null) {
            return CliException.refused(tooLarge.get() + soFar);
        }
        boolean fenced = ExceptionUtils.getThrowableList(failure).stream()
                .anyMatch(cause ->
                        cause instanceof ProducerFencedException || cause instanceof InvalidProducerEpochException);
        return fenced
                ? CliException.refused("Another replay of this topic has taken over, or this one stalled." + soFar)
                : failure;
    }

    private static Producer<byte[], byte[]> newProducer(Cluster cluster, String transactionalId) {
        Map<String, Object> settings = cluster.settings();
        settings.keySet().removeIf(key -> key.startsWith("interceptor."));
        settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, transactionalId);
        settings.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, (int) ABORT_AFTER.toMillis());
        settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, cluster.timeout().toMillis());
        settings.put(ProducerConfig.ACKS_CONFIG, "all");
        settings.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        settings.put(ProducerConfig.RETRIES_CONFIG, Integer.MAX_VALUE);
        settings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, LARGEST_REQUEST);
        // A record that only just fitted has gained the marker since, and may have fitted only when compressed.
        settings.putIfAbsent(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }
}
