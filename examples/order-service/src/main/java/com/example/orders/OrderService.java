package com.example.orders;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.config.TopicBuilder;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.support.converter.RecordMessageConverter;
import org.springframework.kafka.support.converter.StringJacksonJsonMessageConverter;

/** Takes orders from one topic, reserves their stock in a database, and announces each decision on another topic. */
@SpringBootApplication
public class OrderService {
    public static void main(String[] arguments) {
        SpringApplication.run(OrderService.class, arguments);
    }

    @Bean
    RecordMessageConverter json() {
        return new StringJacksonJsonMessageConverter();
    }

    @Bean
    KafkaAdmin.NewTopics topics() {
        return new KafkaAdmin.NewTopics(
                TopicBuilder.name("orders").build(),
                TopicBuilder.name("order-decisions").build());
    }
}
