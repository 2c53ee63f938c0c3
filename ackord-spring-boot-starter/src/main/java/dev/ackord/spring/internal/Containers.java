package dev.ackord.spring.internal;

import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.MessageListenerContainer;

/** Questions about a container that both the engine and the inbox ask. */
public final class Containers {
    private Containers() {}

    public static boolean isManual(ContainerProperties properties) {
        return properties.getAckMode() == ContainerProperties.AckMode.MANUAL
                || properties.getAckMode() == ContainerProperties.AckMode.MANUAL_IMMEDIATE;
    }

    @SuppressWarnings({"deprecation", "removal"}) // Applications still set the older of the two.
    public static boolean hasTransactionManager(MessageListenerContainer container) {
        ContainerProperties properties = container.getContainerProperties();
        return properties.getKafkaAwareTransactionManager() != null || properties.getTransactionManager() != null;
    }
}
