package com.example.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ackord.spring.Engine;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Wait;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;

class OrderServiceTest {
    private final KafkaCluster kafka = KafkaCluster.shared();

    @Test
    void anOrderThatIsSentTwiceIsDecidedOnceAndABrokenOneIsSetAside() {
        try (var service = SpringApplication.run(
                        OrderService.class, "--spring.kafka.bootstrap-servers=" + kafka.bootstrapServers());
                var shop =
                        new KafkaProducer<>(kafka.clientSettings(), new StringSerializer(), new StringSerializer())) {
            var listener = service.getBean(KafkaListenerEndpointRegistry.class).getListenerContainer("order-service");
            assertThat(Engine.of(listener)).isEqualTo(Engine.ACKORD);

            for (String order : List.of(kettles("o1", 2), kettles("o1", 2), "{broken", kettles("o2", 4))) {
                Wait.forResult("the order", shop.send(new ProducerRecord<>("orders", "kettle", order)));
            }

            await().atMost(Duration.ofMinutes(2))
                    .untilAsserted(() -> assertThat(kafka.read("order-decisions"))
                            .extracting(ConsumerRecord::value)
                            .containsExactlyInAnyOrder(
                                    "{\"orderId\":\"o1\",\"accepted\":true}",
                                    "{\"orderId\":\"o2\",\"accepted\":false}"));
            assertThat(service.getBean(Stocks.class).findById("kettle"))
                    .map(Stock::available)
                    .contains(3);
            assertThat(kafka.read("orders-dlt"))
                    .extracting(ConsumerRecord::value)
                    .containsExactly("{broken");
        }
    }

    private static String kettles(String id, int quantity) {
        return "{\"id\":\"" + id + "\",\"product\":\"kettle\",\"quantity\":" + quantity + "}";
    }
}
