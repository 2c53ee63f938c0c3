package dev.ackord.outbox;

import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A relay's work with one producer. Rows are read only after that producer has fenced all earlier ones, and deleted
 * only after its transaction has committed. So whatever a stalled relay still holds can never reach a reader.
 */
final class Shift {
    private static final Logger log = LoggerFactory.getLogger(Relay.class);

    /** A failed send that says something about its row or its topic, and not about the cluster. */
    private record Rejection(int index, Exception cause) {}

    private final Producer<byte[], byte[]> producer;
    private final Rows rows;
    private final Destinations destinations;
    private final int batchBytes;
    private int limit = Rows.MOST_PER_READ;
    private @Nullable ReadAhead ahead;

    Shift(Producer<byte[], byte[]> initialisedProducer, int batchBytes, Rows rows, Destinations destinations) {
        this.producer = initialisedProducer;
        this.batchBytes = batchBytes;
        this.rows = rows;
        this.destinations = destinations;
    }

    /** Moves one batch, and returns false if no row was ready. Once this has thrown, the shift is over. */
    boolean step() throws SQLException, InterruptedException {
        List<Row> read = read();
        List<Row> batch = read.stream().filter(destinations::admits).toList();
        if (!batch.isEmpty() && suitsAllTopics()) {
            ReadAhead following = isFloodWithNothingHeld(batch) ? new ReadAhead(rows, batch) : null;
            Rejection rejection = publish(batch);
            if (rejection == null) {
                rows.delete(batch);
                ahead = following;
                limit = Math.min(2 * limit, Rows.MOST_PER_READ);
            } else {
                react(batch, rejection);
            }
        }
        return !read.isEmpty();
    }

    private List<Row> read() throws SQLException, InterruptedException {
        Set<String> suspended = destinations.suspended();
        List<Row> early = ahead == null ? List.of() : ahead.take();
        ahead = null;
        return early.isEmpty() ? rows.next(limit, suspended) : early;
    }

    private boolean isFloodWithNothingHeld(List<Row> batch) {
        return batch.size() == Rows.MOST_PER_READ && rows.noneIsSetAside() && !destinations.anyIsSuspended();
    }

    /** An older client splits a batch that is too large by {@code batch.size}, and so sends it again without end. */
    boolean suitsAllTopics() {
        return batchBytes <= destinations.smallestLimit();
    }

    private void react(List<Row> batch, Rejection rejection) throws SQLException {
        Row row = batch.get(rejection.index());
        if (rejection.cause() instanceof TopicAuthorizationException denial) {
            // One denied topic can fail the sends to all, so the row says less than the exception.
            Set<String> topics =
                    denial.unauthorizedTopics().isEmpty() ? Set.of(row.topic()) : denial.unauthorizedTopics();
            topics.forEach(
                    topic -> destinations.suspend(topic, "Kafka denied access. Grant Write on it with kafka-acls.sh."));
        } else if (batch.size() > 1) {
            // A broker rejects a row's neighbours with it, so only a row that failed alone is known to be at fault.
            limit = Math.max(1, rejection.index());
        } else {
            rows.setAside(row, rejection.cause());
            log.error(
                    "Outbox row {} for topic {} is set aside, and holds later rows of its key until Backlog.retry or"
                            + " Backlog.discard is called for it: {}",
                    row.id(),
                    row.topic(),
                    rejection.cause().toString());
        }
    }

    /** Returns null if the batch is committed, and otherwise the first rejection, with none of the batch published. */
    private @Nullable Rejection publish(List<Row> batch) {
        AtomicReference<@Nullable Rejection> first = new AtomicReference<>();
        producer.beginTransaction();
        try {
            for (int i = 0; i < batch.size() && first.get() == null; i++) {
                send(batch.get(i), i, first);
            }
            // The producer refuses to commit if any send has failed, also one that fails from here on.
            if (first.get() == null) {
                producer.commitTransaction();
                return null;
            }
        } catch (KafkaException e) {
            // The producer may throw before it has run the callback of the send that failed.
            producer.flush();
            if (first.get() == null) {
                throw e;
            }
        }
        producer.abortTransaction();
        return first.get();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the outcome.
    private void send(Row row, int index, AtomicReference<@Nullable Rejection> first) {
        try {
            if (destinations.lacksPartitionOf(row)) {
                throw new InvalidRecordException("Topic " + row.topic() + " has no partition " + row.partition() + ".");
            }
            producer.send(row.toRecord(), (metadata, failure) -> {
                if (failure != null && isRejection(failure)) {
                    keepEarliest(first, new Rejection(index, failure));
                }
            });
        } catch (InvalidRecordException e) {
            keepEarliest(first, new Rejection(index, e));
        }
    }

    private static void keepEarliest(AtomicReference<@Nullable Rejection> first, Rejection rejection) {
        first.updateAndGet(other -> other != null && other.index() < rejection.index() ? other : rejection);
    }

    private static boolean isRejection(Exception failure) {
        return failure instanceof RecordTooLargeException
                || failure instanceof RecordBatchTooLargeException
                || failure instanceof InvalidRecordException
                || failure instanceof InvalidTimestampException
                || failure instanceof TopicAuthorizationException;
    }
}
