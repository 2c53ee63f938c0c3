package dev.ackord.publish;

import static ch.qos.logback.classic.Level.ERROR;
import static ch.qos.logback.classic.Level.WARN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.ackord.Ackord;
import dev.ackord.AckordException;
import dev.ackord.EventIds;
import dev.ackord.support.Logs;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.ReservedPort;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Execution(CONCURRENT)
@SuppressWarnings("FutureReturnValueIgnored")
class PublisherTest {
    private static final String TOO_LARGE = "x".repeat(1_100_000);

    private final KafkaCluster cluster = KafkaCluster.shared();
    private final String topic = cluster.newTopic("published", 1);

    @AutoClose
    private final Logs logs = new Logs();

    @AutoClose
    private final Ackord ackord = Ackord.connect(cluster.clientSettings());

    private final Publisher<String, String> publisher = publisherOf(ackord);

    static Publisher<String, String> publisherOf(Ackord ackord) {
        return ackord.publisher(new StringSerializer(), new StringSerializer());
    }

    private ProducerRecord<String, String> record(String value) {
        return new ProducerRecord<>(topic, "key", value);
    }

    private List<String> publishedIds() {
        return cluster.read(topic).stream().map(r -> EventIds.of(r.headers())).toList();
    }

    @Test
    void theDocumentedExamplePublishesOneOrder() {
        String servers = cluster.bootstrapServers();
        // docs:start publisher
        try (Ackord ackord = Ackord.connect(Map.of("bootstrap.servers", servers))) {
            ackord.createTopic("orders", 6);
            Publisher<String, String> orders = ackord.publisher(new StringSerializer(), new StringSerializer());
            orders.send(new ProducerRecord<>("orders", "order-17", "created"), "order-17-created");
            orders.flush(); // throws if the send failed
        }
        // docs:end

        assertThat(cluster.read("orders")).map(r -> EventIds.of(r.headers())).containsExactly("order-17-created");
    }

    @Test
    void aCopiedIdIsReplacedAndTheCallersRecordIsLeftAlone() {
        ProducerRecord<String, String> record = new ProducerRecord<>(topic, 0, 1234L, "key", "value");
        record.headers().add("eventId", "copied".getBytes(UTF_8)).add("other", new byte[] {1});

        publisher.send(record);
        publisher.send(record);
        publisher.send(record, "chosen");
        publisher.flush();

        assertThat(publishedIds())
                .hasSize(3)
                .doesNotHaveDuplicates()
                .doesNotContain("copied")
                .endsWith("chosen");
        assertThat(cluster.read(topic)).allSatisfy(read -> {
            assertThat(read.headers().toArray()).extracting(Header::key).containsExactly("other", "eventId");
            assertThat(read.timestamp()).isEqualTo(1234L);
        });
        assertThat(EventIds.of(record.headers())).isEqualTo("copied");
        assertThatNoException().isThrownBy(() -> record.headers().add("still", new byte[0]));
    }

    @Test
    void flushThrowsOnceForAFailureThatNobodyLookedAt() {
        publisher.send(record(TOO_LARGE), "large");
        publisher.send(record("fine"), "small");

        assertThatThrownBy(publisher::flush)
                .isInstanceOf(AckordException.class)
                .hasMessageContainingAll("1 send failed and nobody looked", "large", topic, "was not written")
                .hasRootCauseInstanceOf(RecordTooLargeException.class);
        assertThatNoException().isThrownBy(publisher::flush);
        assertThat(publishedIds()).containsExactly("small");
        assertThat(logs.about(ERROR, topic)).singleElement().asString().doesNotContain("xxx");
    }

    @Test
    void aFailureThatWasSeenIsNotThrownAgain() {
        String small = KafkaCluster.uniqueName("small");
        cluster.createTopic(new NewTopic(small, 1, (short) 1).configs(Map.of("max.message.bytes", "1000")));
        CompletableFuture<RecordMetadata> sent = publisher.send(new ProducerRecord<>(small, "x".repeat(2_000)), "id");

        assertThatThrownBy(sent::join).cause().isInstanceOfSatisfying(SendFailedException.class, failure -> {
            assertThat(failure.eventId()).isEqualTo("id");
            assertThat(failure.isOutcomeUnknown()).isFalse();
        });
        assertThatNoException().isThrownBy(publisher::close);
    }

    @Test
    void closeSendsWhatIsBufferedAndThrowsForAnUnseenFailure() {
        publisher.send(record(TOO_LARGE));
        publisher.send(record("last"));

        assertThatThrownBy(publisher::close).hasMessageContaining("nobody looked");
        assertThat(cluster.read(topic)).map(ConsumerRecord::value).containsExactly("last");
        assertThatIllegalStateException().isThrownBy(() -> publisher.send(record("late")));
        assertThatNoException().isThrownBy(publisher::close);
    }

    @Test
    void closingAckordClosesEveryPublisherThoughOneThrows() {
        publisher.send(record(TOO_LARGE));
        Publisher<String, String> second = publisherOf(ackord);
        second.send(record("last"));

        assertThatThrownBy(ackord::close).hasMessageContaining("nobody looked");
        assertThat(cluster.read(topic)).hasSize(1);
        assertThatIllegalStateException().isThrownBy(() -> second.send(record("late")));
        assertThatIllegalStateException().isThrownBy(() -> publisherOf(ackord));
    }

    @Test
    void aSerializersFailureIsThrownBySend() {
        Publisher<String, String> broken = ackord.publisher(new StringSerializer(), (name, value) -> {
            throw new SerializationException("no schema");
        });

        assertThatThrownBy(() -> broken.send(record("value"))).hasMessage("no schema");
    }

    @ParameterizedTest
    @EnumSource(names = {"REPLICATED", "FIRE_AND_FORGET"})
    void aMissingTopicIsRefusedAndNotCreated(Durability durability) throws Exception {
        String missing = KafkaCluster.uniqueName("missing");
        var any = ackord.publisher(new StringSerializer(), new StringSerializer(), durability);

        assertThatThrownBy(() -> any.send(new ProducerRecord<>(missing, "value")))
                .hasMessageContainingAll(missing, "does not exist", "createTopic");
        assertThat(cluster.admin().listTopics().names().get()).doesNotContain(missing);

        assertThat(ackord.createTopic(missing, 2)).isTrue();
        assertThat(ackord.createTopic(missing, 5)).isFalse();
        assertThat(any.send(new ProducerRecord<>(missing, "value")).join().topic())
                .isEqualTo(missing);
        assertThat(cluster.endOffsets(missing)).hasSize(2);
    }

    @Test
    void settingsThatCannotWorkAreRefusedWithTheirName() {
        for (Map.Entry<String, String> bad : Map.of("acks", "1", "transactional.id", "t", "linger.ms", "soon")
                .entrySet()) {
            Map<String, Object> settings = cluster.clientSettings();
            settings.put(bad.getKey(), bad.getValue());
            try (Ackord other = Ackord.connect(settings)) {
                assertThatThrownBy(() -> publisherOf(other))
                        .isInstanceOf(AckordException.class)
                        .hasMessageContaining(bad.getKey());
            }
        }
        assertThatThrownBy(() -> Ackord.connect(Map.of("bootstrap.servers", "no-port")))
                .isInstanceOf(AckordException.class)
                .hasMessageContainingAll("bootstrap.servers", "no-port");
    }

    @Test
    void aSilentClusterGetsAWarningAtConnectAndAnErrorAtSend() {
        try (ReservedPort unused = ReservedPort.any();
                Ackord early = Ackord.connect(Map.of("bootstrap.servers", unused.address(), "max.block.ms", 1_000))) {
            assertThat(logs.about(WARN, unused.address()))
                    .singleElement()
                    .asString()
                    .contains("does not answer");
            assertThatThrownBy(() -> publisherOf(early).send(record("value")))
                    .hasMessageContainingAll(topic, unused.address(), "does not answer");
        }
    }
}
