package dev.ackord.internal.engine;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.apache.kafka.clients.producer.ProducerConfig.BUFFER_MEMORY_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.COMPRESSION_TYPE_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.LINGER_MS_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.MAX_BLOCK_MS_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.MAX_REQUEST_SIZE_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.TRANSACTIONAL_ID_CONFIG;

import dev.ackord.internal.Clients;
import dev.ackord.internal.Daemons;
import dev.ackord.internal.Problems;
import dev.ackord.internal.deadletter.DeadLetterTopics;
import dev.ackord.internal.schedule.Failure;
import dev.ackord.internal.schedule.Task;
import dev.ackord.listen.Listener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes dead letters on a thread of its own, so that trouble with their topic costs no worker. A task stays unfinished,
 * and keeps its lane, until its letter is confirmed. In a transactional listener the letter becomes the task's output.
 */
final class DeadLetterWriter implements AutoCloseable {
    private static final Problems.Kind PROBLEM = new Problems.Kind("dead letter", Duration.ZERO);
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final int LARGEST_RECORD = 64 << 20;

    private final ListenerSpec<?, ?> spec;
    private final Map<String, Object> settings;
    private final DeadLetterTopics topics;
    private final Board board;
    private final Problems problems;
    private final ScheduledThreadPoolExecutor thread;

    /** By source topic. While a topic has letters here, new ones queue behind them. Only the thread uses it. */
    private final Map<String, List<Task>> awaitingRetry = new HashMap<>();

    private @Nullable Producer<byte[], byte[]> producer;
    private boolean closed;

    DeadLetterWriter(ListenerSpec<?, ?> spec, Clients clients, Board board, Problems problems) {
        this.spec = spec;
        this.board = board;
        this.problems = problems;
        topics = new DeadLetterTopics(
                clients.topics(), spec.group(), spec.subscription().deadLetterTopic());
        thread = new ScheduledThreadPoolExecutor(
                1, Daemons.named("ackord-" + spec.group() + "-dead-letters"), new ThreadPoolExecutor.DiscardPolicy());
        settings = clients.producerSettings();
        settings.remove(TRANSACTIONAL_ID_CONFIG);
        settings.put(LINGER_MS_CONFIG, 0);
        settings.put(MAX_BLOCK_MS_CONFIG, 10_000);
        // The record may have fitted its own topic only because it was compressed.
        settings.putIfAbsent(COMPRESSION_TYPE_CONFIG, "gzip");
    }

    /** Leaves it to the topic to say how large a record may be. */
    static Producer<byte[], byte[]> producerForAnyRecord(Map<String, Object> settings) {
        settings.putIfAbsent(MAX_REQUEST_SIZE_CONFIG, LARGEST_RECORD);
        settings.putIfAbsent(BUFFER_MEMORY_CONFIG, (long) LARGEST_RECORD);
        return Clients.create(
                () -> new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    /** Does not block. */
    void submit(Task task) {
        thread.execute(() -> write(task));
    }

    @Override
    public synchronized void close() {
        closed = true;
        thread.shutdownNow();
        if (producer != null) {
            producer.close(Duration.ZERO);
        }
    }

    private void write(Task task) {
        List<Task> queue = awaitingRetry.get(task.record().topic());
        if (task.isStale()) {
            settle(task);
        } else if (queue != null) {
            queue.add(task);
        } else {
            try {
                send(task, Objects.requireNonNull(task.failure()));
            } catch (RuntimeException e) {
                retryLater(task, e);
            } catch (Error e) {
                board.stop(e);
            }
        }
    }

    private void send(Task task, Failure failure) {
        boolean transactional = spec.rules().transactional();
        ProducerRecord<byte[], byte[]> letter = topics.letter(task.record(), failure, transactional);
        Runnable written = () -> {
            LOG.warn("{} goes to {} after {}", LogContext.position(task), letter.topic(), failure.summary());
            problems.solved(PROBLEM);
            settle(task);
        };
        if (transactional) {
            task.setOutputs(List.of(letter));
            written.run();
            return;
        }
        var unused =
                producer().send(letter, (sent, e) -> thread.execute(e == null ? written : () -> retryLater(task, e)));
    }

    private void settle(Task task) {
        board.change((schedule, now) -> schedule.settlement().deadLettered(task, now));
    }

    private void retryLater(Task task, Exception cause) {
        String source = task.record().topic();
        problems.report(
                PROBLEM,
                "Cannot write " + LogContext.position(task) + " to the dead-letter topic "
                        + spec.subscription().deadLetterTopic().apply(source) + ", so it is not committed: "
                        + cause.getMessage());
        topics.forget(source);
        if (!awaitingRetry.containsKey(source)) {
            awaitingRetry.put(source, new ArrayList<>());
            var unused = thread.schedule(() -> retry(source), 1, SECONDS);
        }
        Objects.requireNonNull(awaitingRetry.get(source)).add(task);
    }

    private void retry(String source) {
        List<Task> tasks = Objects.requireNonNull(awaitingRetry.remove(source));
        if (tasks.stream().allMatch(Task::isStale)) {
            problems.solved(PROBLEM);
        }
        tasks.forEach(this::write);
    }

    private synchronized Producer<byte[], byte[]> producer() {
        if (closed) {
            throw new IllegalStateException("The listener has stopped.");
        }
        if (producer == null) {
            producer = producerForAnyRecord(settings);
        }
        return producer;
    }
}
