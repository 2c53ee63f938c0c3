package dev.ackord.listen;

import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.Ackord;
import dev.ackord.Telemetry;
import dev.ackord.support.Versions;
import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.Fault;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Requests;
import dev.ackord.testkit.Wait;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransformFaultTest extends TransformScene {
    private static KafkaCluster impatient;

    TransformFaultTest() {
        super(impatient);
    }

    @BeforeAll
    static void start() {
        impatient = KafkaCluster.builder()
                .faults()
                .set("transactional.id.expiration.ms", 3000)
                .set("transaction.remove.expired.transaction.cleanup.interval.ms", 500)
                .set("transaction.abort.timed.out.transaction.cleanup.interval.ms", 500)
                .set("offset.metadata.max.bytes", 128)
                .set("group.consumer.session.timeout.ms", 6000)
                .start();
    }

    @AfterAll
    static void stop() {
        impatient.close();
    }

    /** Arguments: servers, group, topic, protocol. It copies to {@code <topic>-out}. */
    public static final class Member {
        public static void main(String[] args) throws Exception {
            Ackord ackord = Ackord.connect(Map.of("bootstrap.servers", args[0], "producer.client.id", args[1]));
            var listener = ackord.listener(args[1], new StringDeserializer(), new StringDeserializer());
            transform(
                            quickToEvict(listener.topics(args[2]), Protocol.valueOf(args[3])),
                            record -> List.of(new ProducerRecord<>(args[2] + "-out", record.key(), record.value())))
                    .awaitTermination();
        }
    }

    private static ListenerBuilder<String, String> quickToEvict(
            ListenerBuilder<String, String> listener, Protocol protocol) {
        return protocol == Protocol.CONSUMER
                ? protocol.on(listener)
                : protocol.on(listener).setting("session.timeout.ms", 6000);
    }

    /** The member is stopped with its outputs sent, and with its offsets sent too or not yet. */
    @ParameterizedTest
    @CsvSource({"EAGER, END_TXN, kill", "COOPERATIVE, END_TXN, freeze", "EAGER, TXN_OFFSET_COMMIT, freeze"})
    void aMemberThatDiesOrFreezesInATransactionDuplicatesNothing(Protocol protocol, ApiKeys at, String fate) {
        createTopics(2);
        sendEvents(100, 10, 2);
        ChildJvm first =
                closing(ChildJvm.start(Member.class, cluster.bootstrapServers(), group, topic, protocol.name()));
        awaitAllCommitted();
        try (Fault held = cluster.faults().delay(Requests.of(at).from(group), Duration.ofSeconds(30))) {
            sendEvents(300, 10, 2);
            held.awaitHit();
            if (fate.equals("kill")) {
                first.kill();
            } else {
                first.freeze();
            }
        }

        try (Listener successor = transform(quickToEvict(listener(), protocol), this::copy)) {
            awaitAllCommitted();
            eventually(() -> verdictOnOutputs().assertClean());
            assertThat(successor.health().isHealthy()).isTrue();
        }
        if (first.isAlive()) {
            first.thaw();
            sendEvents(100, 10, 2);
            awaitAllCommitted();
            eventually(() -> verdictOnOutputs().assertClean());
        }
    }

    @Test
    @Tag(Versions.NEEDS_KAFKA_4)
    void aFrozenMemberDuplicatesNothingUnderTheConsumerProtocol() {
        aMemberThatDiesOrFreezesInATransactionDuplicatesNothing(Protocol.CONSUMER, ApiKeys.TXN_OFFSET_COMMIT, "freeze");
    }

    @Test
    void outputsSentAheadOfTheirCommitSurviveALostSendAndARebalance() {
        createTopics(4);
        Map<String, Object> settings = cluster.clientSettings();
        settings.putAll(Map.of("producer.client.id", group, "max.block.ms", 2000));
        connect(settings, Telemetry.NONE);
        Listener first = transform(sendingAhead(), this::copy);
        awaitAssigned(first, 4);
        awaitAllCommitted();
        long failedBefore = first.stats().failedCommits();

        try (Fault lost = cluster.faults().dropRequests(Requests.produce().from(group))) {
            sendEvents(400, 20, 4);
            lost.awaitHit();
            eventually(() -> assertThat(first.stats().failedCommits()).isGreaterThan(failedBefore));
        }
        Listener second = transform(sendingAhead(), this::copy);
        await().until(() -> {
            sendEvents(100, 20, 4);
            return second.stats().handled() > 0;
        });
        awaitAllCommitted();

        eventually(() -> verdictOnOutputs().assertClean());
    }

    private ListenerBuilder<String, String> sendingAhead() {
        return Protocol.COOPERATIVE
                .on(listener())
                .ackMode(AckMode.TIME)
                .ackTime(Duration.ofMillis(900))
                .setting("max.poll.records", 10);
    }

    @Test
    void aCommitWhoseAnswerNeverComesIsNotSentTwice() {
        createTopics(1);
        Map<String, Object> settings = cluster.clientSettings();
        settings.putAll(Map.of("producer.client.id", group, "max.block.ms", 3000));
        connect(settings, Telemetry.NONE);
        Listener listener = transform(listener(), this::copy);
        eventually(() -> assertThat(listener.stats().commits()).isPositive());
        long failedBefore = listener.stats().failedCommits();

        try (Fault unanswered =
                cluster.faults().dropResponses(Requests.of(ApiKeys.END_TXN).from(group))) {
            sendEvents(50, 5, 1);
            unanswered.awaitHit();
            eventually(() -> assertThat(listener.stats().failedCommits()).isGreaterThan(failedBefore));
        }
        sendEvents(50, 5, 1);
        awaitAllCommitted();

        eventually(() -> verdictOnOutputs().assertClean());
    }

    @Test
    void outputsThatNeverCommitShowInHealthThoughOtherCommitsSucceed() {
        createTopics(1);
        Map<String, Object> settings = cluster.clientSettings();
        settings.putAll(Map.of("producer.client.id", group, "max.block.ms", 2000));
        connect(settings, Telemetry.NONE);
        Listener listener = transform(listener().stallAfter(Duration.ofSeconds(8)), this::copy);
        eventually(() -> assertThat(listener.stats().commits()).isPositive());

        try (Fault lost = cluster.faults().dropRequests(Requests.produce().from(group))) {
            sendEvents(5, 5, 1);
            lost.awaitHit();
            eventually(() -> assertThat(listener.health().state()).isEqualTo(Health.State.STALLED));
        }

        eventually(() -> verdictOnOutputs().assertClean());
        eventually(() -> assertThat(listener.health().problem()).isEmpty());
    }

    /** Each send waits for the topic's metadata, and reports that only to its callback. */
    @Test
    void outputsThatCannotBeAddressedFailTheirCommitAfterOneWaitAndNotOneEach() {
        createTopics(1);
        sendEvents(400, 5, 1);
        Map<String, Object> settings = cluster.clientSettings();
        settings.putAll(Map.of("producer.client.id", group, "max.block.ms", 2000));
        connect(settings, Telemetry.NONE);
        Gate gate = gate();
        Listener listener = transform(listener(), record -> {
            gate.pass();
            return copy(record);
        });
        eventually(() -> assertThat(listener.stats().commits()).isPositive());
        long failedBefore = listener.stats().failedCommits();

        try (Fault lost =
                cluster.faults().dropRequests(Requests.of(ApiKeys.METADATA).from(group))) {
            gate.open();
            lost.awaitHit();
            eventually(() -> assertThat(listener.stats().failedCommits()).isGreaterThan(failedBefore));
        }

        eventually(() -> verdictOnOutputs().assertClean());
    }

    @Test
    void anExpiredTransactionalIdCostsNoAttemptAndNoDuplicate() {
        createTopics(1);
        sendEvents(1, 1, 1);
        Listener listener = transform(listener().attempts(1), this::copy);
        awaitCommitted(1);
        eventually(() -> assertThat(Wait.forResult(
                        "the transactions", cluster.admin().listTransactions().all()))
                .noneMatch(transaction -> transaction.transactionalId().contains(group + "-")));

        sendEvents(1, 1, 1);
        awaitCommitted(2);

        eventually(() -> verdictOnOutputs().assertClean());
        assertThat(listener.stats().deadLetters()).isZero();
    }

    @Test
    void outputsThatTheDoneSetCannotCoverAreHeldBack() {
        createTopics(1);
        sendEvents(900, 3, 1);
        Listener first = transform(listener().drainTimeout(Duration.ZERO), record -> {
            if (record.key().equals("key-0")) {
                throw new ConnectException("down");
            }
            return copy(record);
        });
        eventually(() -> assertThat(first.stats().handled()).isEqualTo(600));
        eventually(() -> assertThat(first.stats().failedCommits()).isPositive());
        eventually(() -> assertThat(first.health().problem()).isEmpty());
        first.close();
        assertThat(outputs()).hasSizeLessThan(600);

        transform(listener(), this::copy);
        awaitAllCommitted();

        eventually(() -> verdictOnOutputs().assertClean());
    }
}
