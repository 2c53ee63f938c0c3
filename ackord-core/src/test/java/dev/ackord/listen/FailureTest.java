package dev.ackord.listen;

import static dev.ackord.support.Waiting.eventually;
import static dev.ackord.support.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ackord.AckordException;
import dev.ackord.support.Waiting;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.NotEnoughReplicasException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class FailureTest extends Scene {
    /** Fails the records that have an entry, for their first {@code times} calls. */
    private RecordHandler<String, String> failing(int times, Map<String, Throwable> failures) {
        return record -> {
            Throwable failure = failures.get(record.value());
            if (call(record) <= times && failure != null) {
                if (failure instanceof Error error) {
                    throw error;
                }
                throw (Exception) failure;
            }
            note(record);
        };
    }

    private RecordHandler<String, String> alwaysFailing(Map<String, Throwable> failures) {
        return failing(Integer.MAX_VALUE, failures);
    }

    @Test
    void twoRecordsThatFailTogetherEachGetAllAttemptsAndOneDeadLetter() throws Exception {
        createTopic(1);
        send("a", "b");
        CyclicBarrier together = new CyclicBarrier(2);
        Gate lastAttempt = gate();

        listener().ordering(Ordering.KEY).ackMode(AckMode.RECORD).concurrency(2).start(record -> {
            int call = call(record);
            if (call == 1) {
                together.await();
            } else if (call == 3 && record.value().equals("a")) {
                lastAttempt.pass();
            }
            throw new IllegalStateException("always");
        });

        lastAttempt.awaitReached();
        eventually(() -> assertThat(deadLetters()).containsExactly("b"));
        throughout(A_WHILE, () -> assertThat(committed()).isLessThanOrEqualTo(0));
        lastAttempt.open();
        awaitCommitted(2);
        assertThat(List.of(calls("a"), calls("b"))).containsOnly(3);
        assertThat(deadLetters()).containsExactly("b", "a");
    }

    @Test
    void eachKindOfFailureGetsItsOwnNumberOfAttempts() {
        createTopic(1);
        send("plain", "overflow", "invalid", "never", "wrapped", "classified", "rejected", "good");

        listener()
                .attempts(4)
                .neverRetry(IllegalArgumentException.class)
                .classify(failure -> failure instanceof ArithmeticException ? FailureKind.INVALID : null)
                .validate(record -> {
                    if (record.value().equals("rejected")) {
                        throw new IllegalStateException("fails validation");
                    }
                })
                .start(alwaysFailing(Map.of(
                        "plain", new Exception(),
                        "overflow", new StackOverflowError(),
                        "invalid", new InvalidRecordException("invalid"),
                        "never", new NumberFormatException(),
                        "wrapped", new RuntimeException(new IllegalArgumentException()),
                        "classified", new ArithmeticException())));

        awaitCommitted(8);
        assertThat(handled).containsExactly("good");
        assertThat(deadLetters())
                .containsExactly("plain", "overflow", "invalid", "never", "wrapped", "classified", "rejected")
                .map(this::calls)
                .containsExactly(4, 4, 1, 1, 1, 1, 0);
    }

    @Test
    void outagesAndDeadlocksSpendNoAttempt() {
        createTopic(1);
        Map<String, Throwable> outages = Map.of(
                "refused", new UncheckedIOException(new ConnectException()),
                "socket", new RuntimeException(new SocketTimeoutException()),
                "pool", new SQLTransientConnectionException(),
                "lost", new SQLException("", "08006"),
                "full", new SQLException("", "53100"),
                "shutdown", new SQLException("", "57P01"),
                "standby", new SQLException("", "25006"),
                "deadlock", new SQLException("", "40P01"),
                "kafka", new NotEnoughReplicasException(""),
                "users", new ArithmeticException());
        send(outages.keySet().toArray(String[]::new));

        listener()
                .attempts(1)
                .classify(failure -> failure instanceof ArithmeticException ? FailureKind.OUTAGE : null)
                .start(failing(3, outages));

        awaitCommitted(outages.size());
        assertThat(handled).containsExactlyInAnyOrderElementsOf(outages.keySet());
    }

    @Test
    void aHandlerThatPublishesToAMissingTopicWaitsForIt() {
        createTopic(1);
        send("a");
        String outputs = topic + "-outputs";
        var publisher = ackord().publisher(new StringSerializer(), new StringSerializer());
        Listener listener = listener()
                .attempts(1)
                .start(record -> publisher
                        .send(new ProducerRecord<>(outputs, record.value()))
                        .join());

        awaitOldest(listener, Health.Reason.OUTAGE);
        ackord().createTopic(outputs, 1);

        awaitCommitted(1);
        assertThat(cluster.read(outputs)).hasSize(1);
    }

    @Test
    void anOutageCostsAFewProbesAndEndsWithoutHelp() {
        createTopic(2);
        sendEvents(1_000, 500, 2);
        AtomicBoolean down = new AtomicBoolean(true);
        Listener listener = listener()
                .ordering(Ordering.KEY)
                .concurrency(8)
                .backOff(Duration.ofMillis(100), Duration.ofSeconds(1))
                .start(record -> {
                    if (down.get() && call(record) > 0) {
                        throw new ConnectException("Connection refused");
                    }
                    note(record);
                });

        assertThat(awaitOldest(listener, Health.Reason.OUTAGE).cause().orElseThrow())
                .contains("ConnectException");
        throughout(Duration.ofSeconds(4), () -> assertThat(allCalls()).isLessThan(100));
        down.set(false);

        awaitAllCommitted();
        ledger.verdict().assertClean();
        assertThat(deadLetters()).isEmpty();
    }

    @Test
    void aRecordThatAlwaysLooksLikeAnOutageHoldsOnlyItsKeyAndFailsHealth() {
        createTopic(1);
        send("a1", "a2", "b1", "c1");

        Listener listener = listener()
                .ordering(Ordering.KEY)
                .stallAfter(Duration.ofSeconds(1))
                .start(alwaysFailing(Map.of("a1", new SocketTimeoutException())));

        awaitHandled("b1", "c1");
        eventually(() -> assertThat(listener.health().state()).isEqualTo(Health.State.STALLED));
        assertThat(handled).doesNotContain("a2");
        assertThat(deadLetters()).isEmpty();
    }

    @Test
    void afterTheLongestOutageTheRecordIsDeadLettered() {
        createTopic(1);
        send("a1", "a2");

        listener()
                .longestOutage(Duration.ofSeconds(1))
                .start(alwaysFailing(Map.of("a1", new SocketTimeoutException())));

        awaitCommitted(2);
        assertThat(handled).containsExactly("a2");
        assertThat(deadLetters()).containsExactly("a1");
    }

    @Test
    void retryingForeverKeepsAKeyFromMovingOn() {
        createTopic(1);
        send("a1", "a2", "b1");

        listener().ordering(Ordering.KEY).retryForever().start(failing(12, Map.of("a1", new Exception())));

        awaitCommitted(3);
        assertThat(handled).containsSubsequence("a1", "a2").contains("b1");
        assertThat(calls("a1")).isEqualTo(13);
    }

    @Test
    void backOffGrowsAndHoldsNoWorker() {
        createTopic(1);
        send("a", "b");
        List<Long> times = new CopyOnWriteArrayList<>();

        listener()
                .ordering(Ordering.KEY)
                .attempts(4)
                .backOff(Duration.ofMillis(400), Duration.ofSeconds(10))
                .start(record -> {
                    note(record);
                    if (record.value().equals("a")) {
                        times.add(System.nanoTime() / 1_000_000);
                        throw new IllegalStateException("always");
                    }
                });

        awaitCommitted(2);
        assertThat(handled).containsSubsequence("b", "a");
        // Jitter may take off up to half.
        assertThat(times.get(1) - times.get(0)).isGreaterThanOrEqualTo(200);
        assertThat(times.get(3) - times.get(2)).isGreaterThanOrEqualTo(800);
    }

    @Test
    void anErrorStopsTheListenerWhichCommitsWhatIsDone() {
        createTopic(1);
        send("a", "b", "c");

        Listener listener = listener().start(alwaysFailing(Map.of("b", new NoClassDefFoundError("Missing"))));

        assertThatThrownBy(() -> listener.awaitTermination(Waiting.LIMIT))
                .isInstanceOf(AckordException.class)
                .hasRootCauseInstanceOf(NoClassDefFoundError.class);
        assertThat(listener.health().state()).isEqualTo(Health.State.FAILED);
        assertThat(listener.health().problem().orElseThrow()).contains("NoClassDefFoundError");
        assertThat(committed()).isEqualTo(1);
        assertThat(handled).containsExactly("a");
        assertThat(deadLetters()).isEmpty();
    }

    @Test
    void aHandlerThatRunsTooLongIsInterruptedAndSpendsAnAttempt() {
        createTopic(1);
        send("hangs", "next");
        Gate never = gate();

        listener().attempts(2).handlerTimeout(Duration.ofSeconds(1)).start(record -> {
            call(record);
            if (record.offset() == 0) {
                never.pass();
            }
            // A stray interrupt would fail this.
            Thread.sleep(1);
            note(record);
        });

        awaitCommitted(2);
        assertThat(calls("hangs")).isEqualTo(2);
        assertThat(deadLetters()).containsExactly("hangs");
        assertThat(handled).containsExactly("next");
    }

    @Test
    void theHandlerTimeoutDoesNotCountTimeInTheQueue() {
        createTopic(1);
        sendEvents(60, 1, 1);

        listener().attempts(1).handlerTimeout(Duration.ofSeconds(4)).start(record -> {
            Thread.sleep(100);
            note(record);
        });

        awaitCommitted(60);
        ledger.verdict().assertClean();
    }

    @Test
    void aHandlerThatLeavesItsThreadInterruptedHarmsNoOtherRecord() {
        createTopic(1);
        sendEvents(500, 1, 1);

        listener().attempts(1).start(record -> {
            Thread.sleep(0);
            note(record);
            Thread.currentThread().interrupt();
        });

        awaitCommitted(500);
        ledger.verdict().assertClean();
    }
}
