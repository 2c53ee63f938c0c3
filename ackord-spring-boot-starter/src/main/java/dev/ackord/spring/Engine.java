package dev.ackord.spring;

import dev.ackord.spring.internal.container.AckordKafkaMessageListenerContainer;
import org.springframework.kafka.listener.MessageListenerContainer;

/** What runs a listener. */
public enum Engine {
    ACKORD,
    /** Spring's own container. */
    SPRING;

    /** The engine behind a container of the {@code KafkaListenerEndpointRegistry}. */
    public static Engine of(MessageListenerContainer container) {
        return container instanceof AckordKafkaMessageListenerContainer<?, ?> ? ACKORD : SPRING;
    }
}
