package dev.ackord.listen;

import static dev.ackord.support.Waiting.eventually;
import static dev.ackord.support.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ackord.EventIds;
import dev.ackord.Telemetry;
import dev.ackord.support.Waiting;
import dev.ackord.testkit.KafkaCluster;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class TransformTest extends TransformScene {
    TransformTest() {
        super(KafkaCluster.shared());
    }

    @ParameterizedTest
    @ProtocolSource
    void eachOutputComesOnceAndInOrderWhileMembersJoinAndLeave(Protocol protocol) {
        createTopics(4);
        transform(protocol.on(listener()).rateLimit(500), this::copy);
        for (int round = 0; round < 2; round++) {
            sendEvents(1000, 40, 4);
            try (Listener guest = transform(protocol.on(listener()).rateLimit(500), this::copy)) {
                awaitAssigned(guest, 2);
                sendEvents(200, 40, 4);
                eventually(() -> assertThat(guest.stats().handled()).isPositive());
            }
        }
        awaitAllCommitted();

        eventually(() -> verdictOnOutputs().assertClean());
        assertThat(allCalls()).as("a clean hand-over repeats no call either").isEqualTo(2400);
    }

    @Test
    void aFailedCallLeavesNoOutputAndItsDeadLetterCommitsWithTheOffset() {
        createTopics(1);
        send("a1", "a2", "a3");
        transform(listener(), record -> {
            List<ProducerRecord<String, String>> outputs = copy(record);
            if (record.value().equals("a2")) {
                throw new IllegalStateException("poison");
            }
            return outputs;
        });
        awaitCommitted(3);

        eventually(() -> assertThat(outputs()).containsExactly("a1", "a3"));
        eventually(() -> assertThat(deadLetters()).containsExactly("a2"));
        assertThat(cluster.endOffsets(deadLetterTopic).values())
                .as("a letter and a transaction marker")
                .containsExactly(2L);
    }

    @Test
    void anOutputThatKafkaRefusesSpendsItsOwnInputsAttempts() {
        createTopic(1);
        createTopic(out, Map.of("max.message.bytes", "100000"));
        send("a1", "b1", "a2", "b2", "a3");
        transform(
                listener(),
                record -> record.value().equals("a2") && call(record) > 0
                        ? List.of(new ProducerRecord<>(out, record.key(), "x".repeat(200_000)))
                        : copy(record));
        awaitCommitted(5);

        eventually(() -> assertThat(outputs())
                .containsExactlyInAnyOrder("a1", "b1", "b2", "a3")
                .containsSubsequence("a1", "a3"));
        eventually(() -> assertThat(deadLetters()).containsExactly("a2"));
        assertThat(header(cluster.read(deadLetterTopic).get(0), "kafka_dlt-exception-fqcn"))
                .endsWith("RecordTooLargeException");
        assertThat(calls("a2")).isGreaterThanOrEqualTo(3);
    }

    @Test
    void aResentInputGivesTheSameIdsAndEachOutputItsOwn() {
        createTopics(1);
        List<ProducerRecord<byte[], byte[]>> inputs =
                List.of(record(0, "a", "first"), record(0, "a", "resent"), record(0, "a", "other"));
        EventIds.stamp(inputs.get(0).headers(), "order-1");
        EventIds.stamp(inputs.get(1).headers(), "order-1");
        EventIds.stamp(inputs.get(2).headers(), "order-2");
        send(inputs);
        transform(listener(), record -> {
            var withCopiedId = new ProducerRecord<>(out, 0, record.key(), record.value(), record.headers());
            return List.of(withCopiedId, withCopiedId);
        });
        eventually(() -> assertThat(outputs()).hasSize(6));

        List<String> ids = cluster.read(out).stream()
                .map(output -> header(output, EventIds.HEADER))
                .toList();
        assertThat(ids.subList(0, 2)).isEqualTo(ids.subList(2, 4));
        assertThat(ids.subList(2, 6)).doesNotHaveDuplicates().doesNotContain("order-1", "order-2");
    }

    @Test
    void aMissingOutputTopicIsAwaitedAndNeverAutoCreated() {
        createTopic(1);
        send("a1");
        Listener listener = transform(listener().attempts(1), this::copy);
        awaitOldest(listener, Health.Reason.OUTAGE);
        throughout(A_WHILE, () -> assertThat(committed()).isZero());

        cluster.createTopic(out, 1);

        eventually(() -> assertThat(outputs()).containsExactly("a1"));
        assertThat(listener.stats().deadLetters()).isZero();
    }

    @Test
    void anErrorHalfwayThroughSendingOutputsLosesAndDuplicatesNothing() {
        createTopics(1);
        sendEvents(100, 10, 1);
        Map<String, Object> settings = cluster.clientSettings();
        settings.put("producer.interceptor.classes", RunsOutOfMemory.class.getName());
        connect(settings, Telemetry.NONE);
        Listener first = transform(listener().setting("max.poll.records", 1), this::copy);
        assertThatThrownBy(() -> first.awaitTermination(Waiting.LIMIT)).hasCauseInstanceOf(OutOfMemoryError.class);

        connect(cluster.clientSettings(), Telemetry.NONE);
        transform(listener(), this::copy);
        awaitAllCommitted();

        eventually(() -> verdictOnOutputs().assertClean());
    }

    /** Fails a producer's fiftieth send. */
    public static final class RunsOutOfMemory implements ProducerInterceptor<byte[], byte[]> {
        private int sends;

        @Override
        public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
            if (++sends == 50) {
                throw new OutOfMemoryError("planted");
            }
            return record;
        }

        @Override
        public void onAcknowledgement(RecordMetadata metadata, Exception failure) {}

        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void close() {}
    }
}
