package dev.ackord.cli.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ackord.Ackord;
import dev.ackord.listen.RecordHandler;
import dev.ackord.schema.EventSchema;
import dev.ackord.schema.ValidatingDeserializers;
import dev.ackord.testkit.KafkaCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** Lives here because neither the listener's module nor the schemas' depends on the other. */
class ValidatedListenerTest {
    private static final String INVALID = "{\"id\":\"SECRET\",\"lines\":[{\"sku\":\"tea\",\"quantity\":0}]}";
    private static final String VALID = "{\"id\":\"o-2\",\"lines\":[]}";

    @Test
    void anInvalidRecordIsDeadLetteredWithItsPath() throws Exception {
        KafkaCluster cluster = KafkaCluster.shared();
        String topic = cluster.newTopic("orders", 1);
        try (var producer =
                new KafkaProducer<>(cluster.clientSettings(), new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>(topic, INVALID)).get();
            producer.send(new ProducerRecord<>(topic, VALID)).get();
        }
        EventSchema schema = EventSchema.parse(Files.readString(Path.of("../docs/samples/order.schema.json")));
        List<String> handled = new CopyOnWriteArrayList<>();
        RecordHandler<String, String> handler = record -> handled.add(record.value());

        try (Ackord ackord = Ackord.connect(cluster.clientSettings())) {
            ackord.listener(
                            KafkaCluster.uniqueName("inventory"),
                            new StringDeserializer(),
                            ValidatingDeserializers.json(schema, new StringDeserializer()))
                    .topics(topic)
                    .start(handler);
            await().atMost(Duration.ofMinutes(2)).until(() -> !handled.isEmpty());
        }

        assertThat(handled).containsExactly(VALID);
        assertThat(cluster.read(topic + "-dlt")).singleElement().satisfies(letter -> {
            assertThat(letter.value()).isEqualTo(INVALID);
            assertThat(letter.headers())
                    .map(header -> new String(header.value(), UTF_8))
                    .anyMatch(value -> value.contains("$.lines[0].quantity fails \"minimum\""))
                    .noneMatch(value -> value.contains("SECRET"));
        });
    }
}
