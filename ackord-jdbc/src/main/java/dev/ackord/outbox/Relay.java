package dev.ackord.outbox;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.ackord.Ackord;
import dev.ackord.internal.Clients;
import dev.ackord.internal.Daemons;
import dev.ackord.internal.Failures;
import dev.ackord.internal.Problems;
import dev.ackord.internal.jdbc.Database;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes an outbox's rows to Kafka and deletes them. Run one in every instance: one of them works, and the others
 * stand by. It outlasts outages of the database and of Kafka. Any thread may call any method.
 */
public final class Relay implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Relay.class);
    private static final int BATCH_BYTES = 256 * 1024;
    /** A transactional producer sleeps this long whenever it looks up its coordinator, or finds it busy. */
    private static final int RETRY_BACKOFF_MILLIS = 10;

    private static final int BEATS_PER_LEASE = 10;
    private static final long SHORTEST_PAUSE_NANOS = Duration.ofMillis(2).toNanos();
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);
    private static final Problems.Kind FAILURE = new Problems.Kind("failure", Duration.ZERO);
    private static final Problems.Kind DEATH = new Problems.Kind("death", Duration.ZERO);
    /** Longer than the pause between two checks of a topic, whose problem lasts while other rows move. */
    private static final Duration PROBLEM_ECHO = Duration.ofSeconds(5);

    private final Clients clients;
    private final Database database;
    private final Map<String, Object> producerSettings;
    private final int largestBatchBytes;
    private final long pollNanos;
    private final long beatNanos;
    private final boolean anyTopic;
    private final Lease lease;
    private final Problems problems = new Problems(log::warn);
    private final Semaphore wakeUps = new Semaphore(0);
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread worker = new Thread(this::work, "ackord-relay");

    Relay(Clients clients, Database database, Duration pollInterval, Duration leaseDuration, boolean anyTopic) {
        this.clients = clients;
        this.database = database;
        this.anyTopic = anyTopic;
        pollNanos = pollInterval.toNanos();
        beatNanos = leaseDuration.toNanos() / BEATS_PER_LEASE;
        lease = new Lease(database, leaseDuration);
        producerSettings = clients.producerSettings();
        producerSettings.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, BATCH_BYTES);
        producerSettings.putIfAbsent(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, RETRY_BACKOFF_MILLIS);
        producerSettings.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
        producerSettings.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
        // Bad settings fail now, and not when this relay's turn comes.
        largestBatchBytes =
                (Integer) Clients.create(() -> ProducerConfig.configDef().parse(producerSettings))
                        .getOrDefault(ProducerConfig.BATCH_SIZE_CONFIG, BATCH_BYTES);
    }

    /** Starts a relay with the default settings. It runs until it or {@code ackord} is closed. */
    public static Relay start(Ackord ackord, DataSource dataSource) {
        return builder(ackord, dataSource).start();
    }

    public static RelayBuilder builder(Ackord ackord, DataSource dataSource) {
        return new RelayBuilder(ackord, dataSource);
    }

    /** Whether this is the relay that works, as far as it knows. */
    public boolean isActive() {
        return lease.isHeld();
    }

    /** What went wrong last, until a few seconds after things work again. Rows that are set aside show in {@link Backlog}. */
    public Optional<String> problem() {
        return problems.lastReported().map(Problems.Problem::text);
    }

    /** Looks for rows now instead of at the next poll. Call it after a commit. */
    public void wake() {
        if (wakeUps.availablePermits() == 0) {
            wakeUps.release();
        }
    }

    void begin() {
        Daemons.start("ackord-relay-lease", this::beat);
        worker.start();
    }

    private void work() {
        try {
            do {
                tryShift();
            } while (!closing.await(beatNanos, NANOSECONDS));
        } catch (InterruptedException e) {
            log.debug("The outbox relay was interrupted", e);
        } catch (Error e) {
            log.error("The outbox relay failed", e);
            problems.report(DEATH, "The outbox relay has stopped for good, and must be started again: " + e);
        } finally {
            closing.countDown();
        }
    }

    private void tryShift() throws InterruptedException {
        try {
            Optional<String> transactionalId = lease.tryAcquire();
            if (transactionalId.isPresent()) {
                log.info("This outbox relay now publishes, as {}", transactionalId.get());
                Destinations destinations = new Destinations(clients.topics(), anyTopic, problems);
                while (mayWork()) {
                    runShift(transactionalId.get(), destinations);
                }
            }
            problems.expire(PROBLEM_ECHO);
        } catch (SQLException e) {
            problems.report(FAILURE, "The outbox relay cannot use its database, and will try again: " + e);
        } catch (RuntimeException e) {
            log.debug("The outbox relay failed", e);
            problems.report(FAILURE, "The outbox relay failed, and will try again: " + Failures.explain(e));
        } finally {
            // Another instance may be better off.
            attempt("release", lease::release);
        }
    }

    private void runShift(String transactionalId, Destinations destinations) throws SQLException, InterruptedException {
        Map<String, Object> settings = new HashMap<>(producerSettings);
        int batchBytes = Math.min(largestBatchBytes, destinations.smallestLimit());
        settings.put(ProducerConfig.BATCH_SIZE_CONFIG, batchBytes);
        settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, transactionalId);
        Producer<byte[], byte[]> producer = Clients.create(() -> new KafkaProducer<>(settings));
        try {
            producer.initTransactions();
            drain(new Shift(producer, batchBytes, new Rows(database), destinations));
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    /** Rows tend to come together, so the pause starts short and grows while the table stays empty. */
    private void drain(Shift shift) throws SQLException, InterruptedException {
        long pause = SHORTEST_PAUSE_NANOS;
        while (mayWork() && shift.suitsAllTopics()) {
            boolean foundRows = shift.step();
            problems.expire(PROBLEM_ECHO);
            if (foundRows) {
                pause = SHORTEST_PAUSE_NANOS;
            } else {
                boolean woken = wakeUps.tryAcquire(Math.min(pause, pollNanos), NANOSECONDS);
                pause = woken ? SHORTEST_PAUSE_NANOS : Math.min(2 * pause, pollNanos);
            }
        }
    }

    private boolean mayWork() {
        return closing.getCount() > 0 && lease.isHeld();
    }

    /** On a thread of its own, so that a slow batch does not look like a dead relay. */
    private void beat() {
        try {
            while (!closing.await(beatNanos, NANOSECONDS)) {
                attempt("renew", lease::renew);
            }
        } catch (InterruptedException e) {
            log.debug("The outbox lease is no longer renewed", e);
        }
    }

    private interface LeaseAction {
        void run() throws SQLException;
    }

    private static void attempt(String verb, LeaseAction action) {
        try {
            action.run();
        } catch (SQLException | RuntimeException e) {
            log.debug("Could not {} the outbox lease", verb, e);
        }
    }

    /** Finishes the batch in hand and hands over to another relay. Rows that are left stay in the table. */
    @Override
    public void close() {
        closing.countDown();
        wakeUps.release();
        clients.disown(this);
        try {
            worker.join(CLOSE_TIMEOUT.toMillis());
            worker.interrupt();
            worker.join(CLOSE_TIMEOUT.toMillis());
        } catch (InterruptedException e) {
            worker.interrupt();
            Thread.currentThread().interrupt();
        }
    }
}
