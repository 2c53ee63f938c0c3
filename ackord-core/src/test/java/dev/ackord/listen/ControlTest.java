package dev.ackord.listen;

import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static dev.ackord.support.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ackord.publish.Publisher;
import dev.ackord.support.Waiting;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** Starting, pausing, limiting and stopping. */
class ControlTest extends Scene {
    @Test
    void settingsThatContradictEachOtherAreRefusedAtStartWithTheRemedy() {
        assertThatThrownBy(() -> listener().ackMode(AckMode.RECORD).startBatch(records -> {}))
                .hasMessageContainingAll("RECORD", "BATCH");
        assertThatThrownBy(
                        () -> listener().setting("enable.auto.commit", "true").start(this::note))
                .hasMessageContaining("enable.auto.commit");
        assertThatThrownBy(() -> listener().ackMode(AckMode.MANUAL).start(this::note))
                .hasMessageContaining("startManual");
        assertThatThrownBy(() -> listener().ackMode(AckMode.BATCH).startManual((record, acknowledgment) -> {}))
                .hasMessageContaining("MANUAL");
        assertThatThrownBy(() -> listener().concurrency(0).start(this::note)).hasMessageContaining("concurrency");
        assertThatThrownBy(() -> listener().setting("fetch.min.bytes", "many").start(this::note))
                .hasMessageContaining("fetch.min.bytes");
    }

    @Test
    void closeCommitsFinishedWorkAndNeitherCommitsNorDeadLettersInterruptedWork() throws Exception {
        createTopic(1);
        send("a", "b", "c");
        Gate never = gate();
        Listener listener = listener()
                .attempts(1)
                .drainTimeout(Duration.ofMillis(300))
                .start(record -> {
                    call(record);
                    try {
                        if (record.offset() == 1) {
                            never.pass();
                        }
                    } catch (InterruptedException e) {
                        handled.add("interrupted");
                        throw new IllegalStateException("wrapped", e);
                    }
                });
        never.awaitReached();

        listener.close();

        assertThat(listener.health().state()).isEqualTo(Health.State.STOPPED);
        awaitHandled("interrupted");
        assertThat(committed()).isEqualTo(1);
        assertThat(calls("c")).isZero();
        assertThat(deadLetters()).isEmpty();
    }

    @Test
    void closeWaitsForARunningHandlerAndStartsNoOther() throws Exception {
        createTopic(1);
        send("a", "b");
        Gate gate = gate();
        Listener listener = listener().drainTimeout(Waiting.LIMIT).start(record -> {
            gate.pass();
            note(record);
        });
        gate.awaitReached();

        CompletableFuture<Void> closed = CompletableFuture.runAsync(listener::close, work -> new Thread(work).start());
        await().until(() -> listener.health().state() == Health.State.STOPPING);
        assertThat(listener.awaitTermination(Duration.ofMillis(300))).isFalse();
        gate.open();
        closed.join();

        assertThat(handled).containsExactly("a");
        assertThat(committed()).isEqualTo(1);
    }

    @Test
    void aHandlerMayCloseItsOwnListener() throws Exception {
        createTopic(1);
        send("a", "b");
        CompletableFuture<Listener> self = new CompletableFuture<>();

        self.complete(listener().start(record -> {
            self.get().close();
            note(record);
        }));

        assertThat(self.get().awaitTermination(Waiting.LIMIT)).isTrue();
        assertThat(handled).containsExactly("a");
        assertThat(committed()).isEqualTo(1);
    }

    @Test
    void closingAckordLetsARunningHandlerPublish() throws Exception {
        createTopic(1);
        send("a");
        String outputs = cluster.newTopic("outputs", 1);
        Publisher<String, String> publisher = ackord().publisher(new StringSerializer(), new StringSerializer());
        CompletableFuture<Listener> self = new CompletableFuture<>();
        self.complete(listener().drainTimeout(Waiting.LIMIT).start(record -> {
            note(record);
            await().until(() -> self.get().health().state() == Health.State.STOPPING);
            publisher.send(new ProducerRecord<>(outputs, "output")).join();
        }));
        awaitHandled("a");

        ackord().close();

        assertThat(cluster.read(outputs)).hasSize(1);
        assertThat(committed()).isEqualTo(1);
    }

    @Test
    void aPausedListenerStartsNothingEvenAfterARebalanceAndResumesWhereItWas() {
        createTopic(2);
        sendEvents(40, 2, 2);
        CompletableFuture<Listener> self = new CompletableFuture<>();
        self.complete(Protocol.EAGER.on(listener()).start(record -> {
            note(record);
            if (handled.size() == 10) {
                self.get().pause();
            }
        }));
        Listener listener = self.join();

        await().until(() -> listener.health().state() == Health.State.PAUSED);
        try (Listener visitor = Protocol.EAGER.on(listener()).retryForever().start(record -> {
            throw new IllegalStateException("This member finishes nothing.");
        })) {
            awaitAssigned(visitor, 1);
        }
        awaitAssigned(listener, 2);
        throughout(A_WHILE, () -> assertThat(handled).hasSize(10));
        listener.resume();

        awaitAllCommitted();
        ledger.verdict().assertClean();
    }

    @Test
    void aPauseCommitsWhatIsDoneAndIsNoStall() {
        createTopic(1);
        send("a", "b");
        CompletableFuture<Listener> self = new CompletableFuture<>();
        self.complete(listener()
                .stallAfter(Duration.ofMillis(500))
                .start(record -> self.get().pause()));

        eventually(() -> assertThat(self.get().health().state()).isEqualTo(Health.State.PAUSED));
        awaitCommitted(1);
        throughout(A_WHILE, () -> assertThat(self.join().health().state()).isEqualTo(Health.State.PAUSED));
    }

    @Test
    void theRateLimitHoldsAcrossWorkers() {
        createTopic(2);
        sendEvents(200, 20, 2);
        long start = System.nanoTime();

        listener().ordering(Ordering.KEY).concurrency(8).rateLimit(50).start(this::note);

        await().until(() -> {
            int count = handled.size();
            assertThat((double) count).isLessThanOrEqualTo(50 * ((System.nanoTime() - start) / 1e9 + 1));
            return count == 200;
        });
        ledger.verdict().assertClean();
    }

    @Test
    void fetchingStopsAtTheBufferLimitAndOtherPartitionsGoOn() {
        createTopic(2);
        sendEvents(4_000, 2, 2);
        Gate gate = gate();

        Listener listener = listener()
                .concurrency(2)
                .buffer(200, 1 << 20)
                .setting("max.poll.records", 50)
                .start(record -> {
                    if (record.partition() == 0) {
                        gate.pass();
                    }
                    ledger.arrived(record.value());
                });

        await().until(() -> {
            assertThat(listener.stats().bufferedRecords()).isLessThanOrEqualTo(200 + 50);
            return cluster.committedOffset(group, topic, 1) == 2_000;
        });
        gate.open();
        awaitAllCommitted();
        ledger.verdict().assertClean();
    }
}
