package dev.ackord.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.testkit.Ledger;
import dev.ackord.testkit.Verdict;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.kafka.annotation.KafkaListener;

/** Members on Spring's container and on Ackord's share a group while records keep coming. */
@Execution(ExecutionMode.CONCURRENT)
class RollingRestartTest {
    private static final int PARTITIONS = 4;

    @AutoClose
    private final Scene scene = new Scene(PARTITIONS);

    private final Ledger ledger = new Ledger();
    private volatile boolean sending = true;

    class Counting {
        final AtomicInteger handled = new AtomicInteger();

        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String id) throws InterruptedException {
            // Uneven work leaves gaps among the done records of a partition.
            Thread.sleep(id.endsWith("0") ? 10 : 0);
            ledger.arrived(id);
            handled.incrementAndGet();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"partition", "key"})
    void anApplicationMovesToAckordAndBackAndLosesNothing(String ordering) {
        CompletableFuture<Void> sender = CompletableFuture.runAsync(this::send, work -> new Thread(work).start());
        try {
            Deque<App> running = new ArrayDeque<>();
            for (Engine engine : List.of(Engine.SPRING, Engine.ACKORD, Engine.ACKORD, Engine.SPRING, Engine.SPRING)) {
                Counting listener = new Counting();
                running.add(scene.app(listener)
                        .set("ackord.enabled", engine == Engine.ACKORD)
                        .set("ackord.listener.ordering", ordering)
                        .set("ackord.listener.concurrency", 8)
                        .startOn(engine));
                if (running.size() > 2) {
                    running.remove().close();
                }
                Scene.await().until(() -> listener.handled.get() >= 20);
            }
        } finally {
            sending = false;
        }
        sender.join();

        scene.awaitAllCommitted();
        Verdict verdict = ledger.verdict();
        assertThat(verdict.lost()).as("%s", verdict).isZero();
        assertThat(verdict.reordered()).as("%s", verdict).isZero();
    }

    private void send() {
        for (int sent = 0; sending; sent += 16) {
            List<ProducerRecord<String, String>> records = IntStream.range(sent, sent + 16)
                    .mapToObj(i -> scene.record(i % PARTITIONS, "k" + i % 16, "e" + i))
                    .toList();
            records.forEach(record -> ledger.acknowledged(record.value(), record.key()));
            scene.sendAll(records);
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }
}
