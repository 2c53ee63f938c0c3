package dev.ackord.cli.dlq;

import static dev.ackord.cli.Traffic.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.cli.Cli;
import dev.ackord.cli.Traffic;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Wait;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.kafka.support.serializer.ErrorHandlingDeserializer;
import org.springframework.util.backoff.FixedBackOff;

/** Letters that Spring's own container and recoverer wrote. */
class SpringLettersTest {
    private final KafkaCluster cluster = KafkaCluster.shared();
    private final String topic = cluster.newTopic("payments", 2);
    private final String group = KafkaCluster.uniqueName("billing");
    private final List<String> handled = new CopyOnWriteArrayList<>();
    private volatile boolean mended;

    @AutoClose
    private final Traffic traffic = new Traffic(cluster);

    @Test
    void areListedShownAndReplayedToSpringsListener() {
        cluster.createTopic(topic + "-dlt", 2);
        traffic.send(List.of(
                new ProducerRecord<>(topic, 0, bytes("a"), bytes("refused")),
                new ProducerRecord<>(topic, 1, bytes("b"), bytes("garbled"))));
        startContainer();
        awaitLetters(2);

        assertThat(dlq("list").out())
                .contains(
                        "2 dead letters", "1 x java.lang.IllegalStateException", "1 x java.lang.NumberFormatException")
                .contains("from " + topic + ", group " + group, "No stock", "No amount");
        assertThat(dlq("show", "--exception=NumberFormat").out())
                .contains(topic + "-1 at offset 0", "garbled")
                .doesNotContain("springDeserializerException");

        assertThat(dlq("replay", "--execute").out()).startsWith("Replayed 2 dead letters");
        awaitLetters(4);
        assertThat(dlq("show", "--partition=0", "--offset=1", "--json")
                        .json()
                        .get("replays")
                        .asInt())
                .isOne();

        mended = true;
        assertThat(dlq("replay", "--execute").out()).startsWith("Replayed 2 dead letters");
        Wait.until("both records", () -> handled.size() == 2);
        assertThat(handled).containsExactlyInAnyOrder("0 refused", "1 garbled");
    }

    private void startContainer() {
        Deserializer<byte[]> values = (name, bytes) -> {
            failOn("garbled", bytes, new NumberFormatException("No amount"));
            return bytes;
        };
        Map<String, Object> settings = cluster.clientSettings();
        settings.putAll(Map.of("group.id", group, "auto.offset.reset", "earliest", "fetch.max.wait.ms", 50));
        var properties = new ContainerProperties(topic);
        properties.setPollTimeout(100);
        properties.setMessageListener((MessageListener<byte[], byte[]>) record -> {
            failOn("refused", record.value(), new IllegalStateException("No stock"));
            handled.add(record.partition() + " " + new String(record.value(), UTF_8));
        });
        var consumers = new DefaultKafkaConsumerFactory<>(
                settings, new ByteArrayDeserializer(), new ErrorHandlingDeserializer<>(values));
        var producers = new DefaultKafkaProducerFactory<>(
                cluster.clientSettings(), new ByteArraySerializer(), new ByteArraySerializer());
        traffic.own(producers::destroy);
        var container = new KafkaMessageListenerContainer<>(consumers, properties);
        var recoverer = new DeadLetterPublishingRecoverer(new KafkaTemplate<>(producers));
        container.setCommonErrorHandler(new DefaultErrorHandler(recoverer, new FixedBackOff(0, 0)));
        container.start();
        traffic.own(container::stop);
    }

    private void failOn(String value, byte[] bytes, RuntimeException failure) {
        if (!mended && Arrays.equals(bytes, bytes(value))) {
            throw failure;
        }
    }

    private void awaitLetters(int count) {
        Wait.until(count + " letters", () -> cluster.read(topic + "-dlt").size() == count);
    }

    private Cli.Result dlq(String... arguments) {
        return Cli.run("dlq", List.of(arguments), "--topic", topic + "-dlt", traffic.options());
    }
}
