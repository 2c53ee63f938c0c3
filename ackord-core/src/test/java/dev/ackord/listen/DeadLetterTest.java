package dev.ackord.listen;

import static ch.qos.logback.classic.Level.WARN;
import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static dev.ackord.support.Waiting.throughout;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.testkit.KafkaCluster;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

class DeadLetterTest extends Scene {
    private static final RecordHandler<String, String> FAILS = record -> {
        throw new IllegalStateException("out of stock", new ArithmeticException("minus one"));
    };

    private List<ConsumerRecord<byte[], byte[]>> rawDeadLetters() {
        return cluster.read(deadLetterTopic, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    private static ByteBuffer number(ConsumerRecord<?, ?> record, String header) {
        return ByteBuffer.wrap(record.headers().lastHeader(header).value());
    }

    @Test
    void aDeadLetterHasTheOriginalsBytesAndHeadersAndSpringsAccountOfTheFailure() {
        createTopic(2);
        long timestamp = System.currentTimeMillis() - 1_000;
        var original = new ProducerRecord<>(topic, 1, timestamp, bytes("key"), bytes("value"));
        original.headers().add("eventId", bytes("id")).add("empty", null).add("eventId2", bytes("x"));
        send(List.of(record(1, "key", "good"), original));

        listener(new StringDeserializer(), new ByteArrayDeserializer()).start(record -> {
            if (record.offset() == 1) {
                record.headers().remove("eventId");
                FAILS.handle(null);
            }
        });

        awaitAllCommitted();
        assertThat(rawDeadLetters()).singleElement().satisfies(letter -> {
            assertThat(letter.key()).isEqualTo(bytes("key"));
            assertThat(letter.value()).isEqualTo(bytes("value"));
            assertThat(letter.headers().toArray()).startsWith(original.headers().toArray());
            assertThat(header(letter, "kafka_dlt-original-topic")).isEqualTo(topic);
            assertThat(header(letter, "kafka_dlt-original-consumer-group")).isEqualTo(group);
            assertThat(header(letter, "kafka_dlt-original-timestamp-type")).isEqualTo("CreateTime");
            assertThat(number(letter, "kafka_dlt-original-partition").array()).containsExactly(0, 0, 0, 1);
            assertThat(number(letter, "kafka_dlt-original-offset").getLong()).isEqualTo(1);
            assertThat(number(letter, "kafka_dlt-original-timestamp").getLong()).isEqualTo(timestamp);
            assertThat(header(letter, "kafka_dlt-exception-fqcn")).isEqualTo("java.lang.IllegalStateException");
            assertThat(header(letter, "kafka_dlt-exception-cause-fqcn")).isEqualTo("java.lang.IllegalStateException");
            assertThat(header(letter, "kafka_dlt-exception-message")).contains("out of stock");
            assertThat(header(letter, "kafka_dlt-exception-stacktrace")).contains("DeadLetterTest", "minus one");
        });
    }

    @Test
    void theCreatedTopicIsNeverCompactedNeverExpiresAndHasRoomForHeaders() throws Exception {
        createTopic(topic, Map.of("cleanup.policy", "compact", "max.message.bytes", "1500000"));
        send("a");

        listener().attempts(1).start(FAILS);

        awaitCommitted(1);
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, deadLetterTopic);
        Config config =
                cluster.admin().describeConfigs(List.of(resource)).all().get().get(resource);
        assertThat(config.get("cleanup.policy").value()).isEqualTo("delete");
        assertThat(config.get("retention.ms").value()).isEqualTo("-1");
        assertThat(config.get("retention.bytes").value()).isEqualTo("-1");
        assertThat(Integer.parseInt(config.get("max.message.bytes").value())).isGreaterThan(1_500_000);
    }

    @Test
    void anExistingTopicThatWouldDropLettersIsUsedWithOneWarning() {
        createTopic(1);
        createTopic(deadLetterTopic, Map.of("cleanup.policy", "compact"));
        send("a", "b");

        listener().attempts(1).start(FAILS);

        awaitCommitted(2);
        assertThat(deadLetters()).containsExactly("a", "b");
        assertThat(logs.about(WARN, deadLetterTopic))
                .filteredOn(line -> line.contains("compact"))
                .hasSize(1);
    }

    @Test
    void aLetterThatTheBrokerRefusesHoldsItsKeyAndTheCommitUntilItIsWritten() throws Exception {
        createTopic(1);
        createTopic(deadLetterTopic, Map.of("max.message.bytes", "100"));
        send("a1", "a2", "b1");

        Listener listener = listener().ordering(Ordering.KEY).attempts(1).start(record -> {
            if (record.value().equals("a1")) {
                FAILS.handle(record);
            }
            note(record);
        });

        awaitHandled("b1");
        eventually(() -> assertThat(listener.health().problem().orElse("")).contains(deadLetterTopic));
        throughout(A_WHILE, () -> {
            assertThat(committed()).isZero();
            assertThat(handled).containsExactly("b1");
        });
        var raise = new AlterConfigOp(new ConfigEntry("max.message.bytes", "100000"), AlterConfigOp.OpType.SET);
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, deadLetterTopic);
        cluster.admin()
                .incrementalAlterConfigs(Map.of(resource, List.of(raise)))
                .all()
                .get();

        awaitCommitted(3);
        assertThat(deadLetters()).containsExactly("a1");
    }

    @Test
    void aMalformedKeyOrValueIsDeadLetteredAsItCameAndItsNeighboursAreHandled() {
        createTopic(1);
        byte[] good = {0, 0, 0, 7};
        byte[] malformed = {(byte) 0xff, 0, (byte) 0xfe};
        send(List.of(
                new ProducerRecord<>(topic, good, good),
                new ProducerRecord<>(topic, malformed, good),
                new ProducerRecord<>(topic, good, good),
                new ProducerRecord<>(topic, good, malformed),
                new ProducerRecord<>(topic, good, good)));

        listener(new IntegerDeserializer(), new IntegerDeserializer()).start(this::note);

        awaitCommitted(5);
        assertThat(handled).containsExactly("7", "7", "7");
        assertThat(rawDeadLetters())
                .satisfiesExactly(
                        letter -> {
                            assertThat(List.of(letter.key(), letter.value())).containsExactly(malformed, good);
                            assertThat(header(letter, "kafka_dlt-key-exception-message"))
                                    .contains("not 4");
                        },
                        letter -> {
                            assertThat(List.of(letter.key(), letter.value())).containsExactly(good, malformed);
                            assertThat(header(letter, "kafka_dlt-exception-message"))
                                    .contains("not 4");
                        });
    }

    @Test
    void aDeserializerWhoseRegistryIsDownDeadLettersNothing() {
        createTopic(1);
        sendEvents(20, 4, 1);
        AtomicBoolean down = new AtomicBoolean(true);
        Deserializer<String> viaRegistry = (name, data) -> {
            if (down.get()) {
                throw new SerializationException("Error retrieving schema", new SocketTimeoutException());
            }
            return new String(data, UTF_8);
        };

        Listener listener = listener(new StringDeserializer(), viaRegistry).start(this::note);

        awaitOldest(listener, Health.Reason.OUTAGE);
        throughout(
                Duration.ofSeconds(10),
                () -> assertThat(listener.stats().deadLetters()).isZero());
        down.set(false);
        awaitCommitted(20);
        ledger.verdict().assertClean();
        assertThat(deadLetters()).isEmpty();
    }

    @Test
    void sixPartitionsShareOneOfTheDeadLetterTopicInOrderPerKey() {
        createTopic(6);
        String parked = cluster.newTopic("parked", 1);
        sendEvents(120, 12, 6);

        listener()
                .ordering(Ordering.KEY)
                .concurrency(8)
                .attempts(1)
                .deadLetterTopic(source -> parked)
                .start(FAILS);

        awaitAllCommitted();
        cluster.read(parked).forEach(this::note);
        ledger.verdict().assertClean();
    }

    private ProducerRecord<byte[], byte[]> replayOf(ConsumerRecord<byte[], byte[]> letter, int count) {
        var replay = new ProducerRecord<>(topic, 0, letter.key(), letter.value(), letter.headers());
        Map.of("topic", topic, "group", group, "count", Integer.toString(count))
                .forEach((name, value) ->
                        replay.headers().remove("ackord-replay-" + name).add("ackord-replay-" + name, bytes(value)));
        return replay;
    }

    @Test
    void fiftyReplaysKeepTheFirstOriginAndDoNotGrowTheHeaders() {
        createTopic(1);
        send("poison");
        String relay = KafkaCluster.uniqueName("relay");
        listener().attempts(1).start(FAILS);
        awaitCommitted(1);

        ackord().listener(relay, new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .topics(deadLetterTopic)
                .start(letter -> {
                    if (letter.offset() < 50) {
                        send(List.of(replayOf(letter, (int) letter.offset() + 1)));
                    }
                });

        awaitCommitted(51);
        var letters = rawDeadLetters();
        assertThat(letters).hasSize(51);
        assertThat(letters.get(50).headers()).extracting(Header::key).doesNotHaveDuplicates();
        assertThat(number(letters.get(50), "kafka_dlt-original-offset").getLong())
                .isZero();
        assertThat(header(letters.get(50), "ackord-replay-count")).isEqualTo("50");
    }

    @Test
    void aReplayReachesOnlyTheGroupThatDeadLetteredIt() {
        createTopic(1);
        send("order");
        String other = KafkaCluster.uniqueName("group");
        ackord().listener(other, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .start(record -> handled.add("other"));
        listener().attempts(1).start(record -> {
            if (call(record) == 1) {
                FAILS.handle(record);
            }
            handled.add("replayed");
        });
        awaitCommitted(1);

        send(List.of(replayOf(rawDeadLetters().get(0), 1)));

        awaitCommitted(2);
        await().until(() -> cluster.committedOffset(other, topic, 0) == 2);
        assertThat(handled).containsExactlyInAnyOrder("other", "replayed");
    }

    @Test
    void aRecordAtTheSizeLimitWithAHugeFailureIsNeitherDroppedNorStuck() {
        createTopic(1);
        String large = "x".repeat(1_048_588 - 100);
        send(large, "next");

        listener().attempts(1).start(record -> {
            if (record.offset() == 0) {
                throw new IllegalStateException("é".repeat(1_000_000));
            }
        });

        awaitCommitted(2);
        assertThat(rawDeadLetters()).singleElement().satisfies(letter -> {
            assertThat(letter.value().length).isEqualTo(large.length());
            assertThat(header(letter, "kafka_dlt-exception-message"))
                    .startsWith("éé")
                    .doesNotContain("\uFFFD");
        });
    }
}
