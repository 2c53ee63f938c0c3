package dev.ackord.listen;

import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static dev.ackord.support.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.testkit.Fault;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Requests;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The network loses or delays one listener's requests. */
class CommitFaultTest extends Scene {
    @AutoClose
    private static KafkaCluster proxied;

    private final Requests commitRequests = Requests.offsetCommit().from(group + "-client");

    CommitFaultTest() {
        super(proxied);
    }

    @BeforeAll
    static void start() {
        proxied = KafkaCluster.builder().faults().start();
    }

    private ListenerBuilder<String, String> member() {
        return listener().setting("client.id", group + "-client").ordering(Ordering.KEY);
    }

    /** What was handled while no commit got through is the most that a crash could repeat. */
    @ParameterizedTest
    @EnumSource
    void whileCommitsAreLostWorkStopsAtTheModesBound(AckMode mode) {
        createTopic(1);
        Listener listener = AckModes.start(AckModes.bounded(member(), mode), mode, record -> {
            Thread.sleep(AckModes.HANDLER_MILLIS);
            note(record);
        });
        awaitCommitted(0);
        await().until(() -> listener.stats().commits() > 0);

        try (Fault lost = cluster.faults().dropRequests(commitRequests)) {
            sendEvents(500, 100, 1);
            lost.awaitHit();
            throughout(A_WHILE, () -> assertThat(handled.size()).isLessThanOrEqualTo(AckModes.bound(mode)));
        }

        eventually(() -> assertThat(handled).hasSizeGreaterThanOrEqualTo(500));
        awaitCommitted(500);
        ledger.verdict().assertClean();
    }

    @ParameterizedTest
    @EnumSource(names = {"RECORD", "MANUAL_IMMEDIATE"})
    void waitingWorkersShareOneCommitRequest(AckMode mode) {
        createTopic(1);
        sendEvents(320, 320, 1);
        Fault slow = closing(cluster.faults().delay(commitRequests, Duration.ofMillis(200)));

        AckModes.start(member().ackMode(mode).concurrency(64), mode, this::note);

        awaitCommitted(320);
        assertThat(slow.hits()).isBetween(320 / 64, 320 / 4);
    }

    @Test
    void healthNamesCommitsThatKeepFailingUntilTheyGetThrough() {
        createTopic(1);
        Listener listener = member().stallAfter(Duration.ofMillis(500))
                .setting("request.timeout.ms", 2_000)
                .start(this::note);
        awaitCommitted(0);

        try (Fault lost = cluster.faults().dropRequests(commitRequests)) {
            send("a");
            lost.awaitHit();
            eventually(() -> {
                assertThat(listener.health().problem().orElse("")).contains("Cannot commit");
                assertThat(listener.health().isHealthy()).isFalse();
            });
        }

        awaitCommitted(1);
        eventually(() -> assertThat(listener.health().state()).isEqualTo(Health.State.RUNNING));
        assertThat(handled).containsExactly("a");
    }
}
