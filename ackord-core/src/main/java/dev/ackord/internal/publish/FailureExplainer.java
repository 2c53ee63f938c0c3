package dev.ackord.internal.publish;

import dev.ackord.internal.Failures;
import dev.ackord.internal.Topics;
import dev.ackord.publish.SendFailedException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Says why a send failed. Kafka reports every lasting fault as "Expiring 1 record(s)", so after a time-out this asks
 * the cluster what ails the partition, on a thread of its own since the producer's must not wait.
 */
final class FailureExplainer {
    private static final Duration ASK_TIMEOUT = Duration.ofSeconds(5);

    /** Records expire by the thousand, and share one answer. */
    private static final Duration ANSWER_LIFETIME = Duration.ofSeconds(2);

    private final Topics topics;
    private final Executor asker =
            new ThreadPoolExecutor(0, 1, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), AskerThread::new);

    // Only the asker touches these.
    private final Map<String, Map<Integer, String>> answers = new HashMap<>();
    private @Nullable String unanswered;
    private long answeredAt = System.nanoTime();

    private volatile boolean everAsked;

    private static final class AskerThread extends Thread {
        AskerThread(Runnable work) {
            super(work, "ackord-publisher-failures");
            setDaemon(true);
        }
    }

    FailureExplainer(Topics topics) {
        this.topics = topics.within(ASK_TIMEOUT);
    }

    static boolean onNetworkThread() {
        return Thread.currentThread().getName().startsWith(KafkaProducer.NETWORK_THREAD_PREFIX);
    }

    /** Passes the explained failure on, now or from another thread. */
    void explain(
            String topic,
            int partition,
            String eventId,
            boolean queued,
            Exception failure,
            Consumer<SendFailedException> then) {
        boolean unknown = queued && !(failure instanceof RecordTooLargeException);
        String subject = "Event " + eventId + " to " + topic + (partition < 0 ? "" : "-" + partition);
        String outcome = unknown
                ? " was not confirmed. It may be written all the same, so resend it under the same event id. Cause: "
                : " was not written. Cause: ";
        Consumer<String> failWith =
                reason -> then.accept(new SendFailedException(subject + outcome + reason, eventId, unknown, failure));
        if (queued && failure instanceof TimeoutException) {
            everAsked = true;
            asker.execute(() -> failWith.accept(whyTimedOut(topic, partition, failure)));
        } else {
            Exception explained = failure instanceof RuntimeException unchecked ? Failures.explain(unchecked) : failure;
            failWith.accept(String.valueOf(explained.getMessage()));
        }
    }

    /** Returns when every failure given so far has been passed on. */
    void awaitExplained() {
        if (everAsked && !(Thread.currentThread() instanceof AskerThread)) {
            CompletableFuture.runAsync(() -> {}, asker).join();
        }
    }

    private String whyTimedOut(String topic, int partition, Exception timeout) {
        if (System.nanoTime() - answeredAt > ANSWER_LIFETIME.toNanos()) {
            answers.clear();
            unanswered = null;
        }
        if (unanswered == null && !answers.containsKey(topic)) {
            ask(topic);
        }
        String ailment = answers.getOrDefault(topic, Map.of()).get(partition);
        if (ailment != null) {
            return "it timed out, and " + ailment + ". Bring the partition's brokers back.";
        }
        return "it timed out (" + timeout.getMessage() + ")." + (unanswered == null ? "" : " " + unanswered);
    }

    private void ask(String topic) {
        try {
            answers.put(topic, topics.unwritablePartitions(topic));
        } catch (RuntimeException e) {
            unanswered = e.getMessage();
        }
        answeredAt = System.nanoTime();
    }
}
