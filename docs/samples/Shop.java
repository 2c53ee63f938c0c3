import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.Ackord;
import dev.ackord.publish.Publisher;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A shop with troubles, for trying lag, dlq and grow on a local cluster. It runs until Ctrl-C. */
public class Shop {
    private static final String SERVERS = "localhost:9092";

    public static void main(String[] arguments) throws InterruptedException {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
        try (Ackord ackord = Ackord.connect(Map.of("bootstrap.servers", SERVERS));
                var audit = plainConsumer("audit")) {
            ackord.createTopic("orders", 3);
            ackord.createTopic("payments", 2);
            Publisher<String, String> publisher = ackord.publisher(new StringSerializer(), new StringSerializer());
            takePayments(ackord, publisher);
            abandonReports();
            audit.subscribe(List.of("payments"));
            ackord.listener("inventory", new StringDeserializer(), new StringDeserializer())
                    .topics("orders")
                    .start(order -> Thread.sleep(20));
            System.out.println("The shop is open. Ctrl-C closes it.");

            // One customer places nearly all orders, and faster than the inventory can follow.
            for (long order = 0; ; order++) {
                String customer = order < 30 ? "customer-" + order : "wholesaler";
                publisher.send(new ProducerRecord<>("orders", customer, "order-" + order));
                audit.poll(Duration.ofMillis(10));
            }
        }
    }

    /** Of 400 payments, ten have a negative amount and one is not a number. */
    private static void takePayments(Ackord ackord, Publisher<String, String> publisher) {
        for (int order = 0; order < 400; order++) {
            String amount = order == 77 ? "\0\1\2Obj\1" : order % 40 == 5 ? "-20" : "20";
            publisher.send(new ProducerRecord<>("payments", "order-" + order, amount));
        }
        Deserializer<Integer> amounts = (topic, bytes) -> Integer.valueOf(new String(bytes, UTF_8));
        ackord.listener("billing", new StringDeserializer(), amounts)
                .topics("payments")
                .attempts(1)
                .start(payment -> {
                    if (payment.value() <= 0) {
                        throw new IllegalArgumentException("The amount must be positive");
                    }
                });
    }

    private static void abandonReports() {
        try (var reports = plainConsumer("reports")) {
            reports.commitSync(Map.of(new TopicPartition("payments", 0), new OffsetAndMetadata(0)));
        }
    }

    private static KafkaConsumer<String, String> plainConsumer(String group) {
        Map<String, Object> settings =
                Map.of("bootstrap.servers", SERVERS, "group.id", group, "auto.offset.reset", "earliest");
        return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    }
}
