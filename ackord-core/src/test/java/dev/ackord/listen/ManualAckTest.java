package dev.ackord.listen;

import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static dev.ackord.support.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ackord.AckordException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ManualAckTest extends Scene {
    private final Map<String, Acknowledgment> pending = new ConcurrentHashMap<>();

    /** The handler only collects, so the test's own thread acknowledges. */
    private Listener collect(AckMode mode, int records) {
        Listener listener = listener()
                .ackMode(mode)
                .stallAfter(Duration.ofSeconds(1))
                .drainTimeout(Duration.ofMillis(200))
                .startManual((record, acknowledgment) -> {
                    pending.put(record.value(), acknowledgment);
                    note(record);
                });
        await().until(() -> pending.size() == records);
        return listener;
    }

    @ParameterizedTest
    @EnumSource(names = {"MANUAL", "MANUAL_IMMEDIATE"})
    void acknowledgementsComeFromAnyThreadInAnyOrderAndCoverOnlyTheirRecord(AckMode mode) {
        createTopic(1);
        send("a", "b", "c");
        Listener listener = collect(mode, 3);

        pending.get("c").acknowledge();
        pending.get("b").acknowledge();
        throughout(A_WHILE, () -> assertThat(committed()).isLessThanOrEqualTo(0));
        assertThat(awaitOldest(listener, Health.Reason.UNACKNOWLEDGED).offset()).isZero();
        eventually(() -> assertThat(listener.health().state()).isEqualTo(Health.State.STALLED));

        pending.get("a").acknowledge();
        awaitCommitted(3);
        eventually(() -> assertThat(listener.health().isHealthy()).isTrue());
    }

    @Test
    void anImmediateAcknowledgementReturnsOnceItIsCommitted() {
        createTopic(1);
        send("a", "b", "c");
        collect(AckMode.MANUAL_IMMEDIATE, 3);

        pending.get("a").acknowledge();
        assertThat(committed()).isEqualTo(1);
        pending.get("b").acknowledge();
        assertThat(committed()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"MANUAL", "MANUAL_IMMEDIATE"})
    void onlyUnacknowledgedRecordsReachTheSuccessor(AckMode mode) {
        createTopic(1);
        send("a", "b", "c");
        Listener first = collect(mode, 3);
        pending.get("a").acknowledge();
        pending.get("c").acknowledge();
        first.close();
        handled.clear();

        listener().start(this::note);

        awaitCommitted(3);
        assertThat(handled).containsExactly("b");
    }

    @Test
    void anImmediateAcknowledgementThatComesTooLateThrows() {
        createTopic(1);
        send("a");
        collect(AckMode.MANUAL_IMMEDIATE, 1).close();

        assertThatThrownBy(pending.get("a")::acknowledge).isInstanceOf(AckordException.class);
        assertThat(committed()).isLessThanOrEqualTo(0);
    }

    @ParameterizedTest
    @EnumSource(names = {"MANUAL", "MANUAL_IMMEDIATE"})
    void aNackRedeliversAfterItsDelayAheadOfItsKeyAndSpendsNoAttempt(AckMode mode) {
        createTopic(1);
        send("a1", "a2");
        List<Long> times = new CopyOnWriteArrayList<>();

        listener().ackMode(mode).attempts(1).startManual((record, acknowledgment) -> {
            note(record);
            times.add(System.nanoTime() / 1_000_000);
            if (call(record) < 3 && record.offset() == 0) {
                acknowledgment.nack(Duration.ofMillis(500));
            } else {
                acknowledgment.acknowledge();
            }
        });

        awaitCommitted(2);
        assertThat(handled).containsExactly("a1", "a1", "a1", "a2");
        assertThat(times.get(2) - times.get(0)).isGreaterThanOrEqualTo(999);
    }

    @Test
    void aLateNackFromAnotherThreadRedeliversOnlyItsRecordAndTheFirstAnswerCounts() {
        createTopic(1);
        send("a", "b");
        collect(AckMode.MANUAL, 2);
        Acknowledgment first = pending.remove("a");

        pending.get("b").acknowledge();
        pending.get("b").nack(Duration.ZERO);
        first.nack(Duration.ZERO);
        first.acknowledge();

        await().until(() -> pending.containsKey("a"));
        throughout(A_WHILE, () -> assertThat(committed()).isLessThanOrEqualTo(0));
        pending.get("a").acknowledge();
        awaitCommitted(2);
        assertThat(handled).containsExactly("a", "b", "a");
    }

    @Test
    void aManualHandlerThatThrowsIsRetriedAndDeadLettered() {
        createTopic(1);
        send("a");

        listener().ackMode(AckMode.MANUAL_IMMEDIATE).startManual((record, acknowledgment) -> {
            call(record);
            throw new IllegalStateException("always");
        });

        awaitCommitted(1);
        assertThat(calls("a")).isEqualTo(3);
        assertThat(deadLetters()).containsExactly("a");
    }

    @Test
    void aHandlerMayCollectMoreThanAPollBeforeItAcknowledges() {
        createTopic(1);
        sendEvents(100, 1, 1);
        List<Acknowledgment> collected = new CopyOnWriteArrayList<>();

        listener().ackMode(AckMode.MANUAL).setting("max.poll.records", 10).startManual((record, acknowledgment) -> {
            collected.add(acknowledgment);
            if (collected.size() == 50) {
                collected.forEach(Acknowledgment::acknowledge);
                collected.clear();
            }
        });

        awaitCommitted(100);
    }
}
