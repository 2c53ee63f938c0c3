package dev.ackord.listen;

import static dev.ackord.support.Waiting.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.Ackord;
import dev.ackord.testkit.ChildJvm;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** Core with nothing but SLF4J and the oldest kafka-clients that it supports, which is Spring Boot 3.5's. */
class OlderClientTest extends Scene {
    public static final class Application {
        public static void main(String[] args) throws Exception {
            String topic = args[2];
            try (Ackord ackord = Ackord.connect(Map.of("bootstrap.servers", args[0]))) {
                ackord.createTopic(topic, 1);
                ackord.createTopic(topic + "-copy", 1);
                var publisher = ackord.publisher(new StringSerializer(), new StringSerializer());
                List.of("good", "poison")
                        .forEach(value -> publisher
                                .send(new ProducerRecord<>(topic, value))
                                .join());
                ackord.listener(args[1] + "-copier", new StringDeserializer(), new StringDeserializer())
                        .topics(topic)
                        .startTransform(
                                new StringSerializer(),
                                new StringSerializer(),
                                record -> List.of(new ProducerRecord<>(topic + "-copy", record.value())));
                ackord.listener(args[1], new StringDeserializer(), new StringDeserializer())
                        .topics(topic + "-copy")
                        .attempts(1)
                        .start(record -> {
                            if (record.value().equals("poison")) {
                                throw new IllegalStateException("poison");
                            }
                        });
                System.out.println("running on " + ProducerRecord.class.getResource("ProducerRecord.class"));
                var unused = System.in.read();
            }
        }
    }

    @Test
    void publisherListenerAndTransactionsWorkOnKafkaClients39WithoutMicrometer() {
        String classPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .filter(entry -> entry.matches(".*(ackord-core|slf4j-api|logback|lz4|snappy|zstd).*"))
                .collect(joining(
                        File.pathSeparator,
                        Path.of("target", "oldest-client", "kafka-clients.jar") + File.pathSeparator,
                        ""));
        ChildJvm application = closing(ChildJvm.of(Application.class)
                .classPath(classPath)
                .arguments(cluster.bootstrapServers(), group, topic)
                .start());
        assertThat(application.awaitLine("running on")).contains("oldest-client");

        // Two outputs, and a marker or two: the lag reaches zero without ConsumerRecords.nextOffsets().
        eventually(() -> {
            assertThat(cluster.read(topic + "-copy-dlt"))
                    .as("%s", application.errorLines())
                    .extracting(ConsumerRecord::value)
                    .containsExactly("poison");
            assertThat(cluster.endOffsets(topic + "-copy").values())
                    .containsExactly(cluster.committedOffset(group, topic + "-copy", 0));
        });
        application.send("stop");
        assertThat(application.awaitExit()).as("%s", application.errorLines()).isZero();
    }
}
