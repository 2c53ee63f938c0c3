package dev.ackord.spring.internal.container;

import dev.ackord.internal.engine.ConsumerSettings;
import dev.ackord.spring.internal.SpringFields;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.springframework.kafka.listener.AbstractMessageListenerContainer;
import org.springframework.util.StringUtils;

/** The Kafka settings that Spring's container would give its consumers. */
final class KafkaSettings {
    private KafkaSettings() {}

    /** The consumer factory's, with the listener's own over them. */
    static Map<String, Object> given(AbstractMessageListenerContainer<?, ?> container) {
        Map<String, Object> settings =
                new HashMap<>(SpringFields.consumerFactory(container).getConfigurationProperties());
        Properties own = container.getContainerProperties().getKafkaConsumerProperties();
        Map<String, Object> overrides = new HashMap<>();
        own.stringPropertyNames().forEach(name -> overrides.put(name, own.getProperty(name)));
        own.forEach((name, value) -> overrides.put(name.toString(), value));
        // Spring takes these two only from the container's properties.
        overrides.remove(ConsumerConfig.CLIENT_ID_CONFIG);
        overrides.remove(ConsumerConfig.GROUP_ID_CONFIG);
        settings.putAll(overrides);
        return settings;
    }

    /** For one consumer. What is unset has Kafka's default, as under Spring, and not Ackord's. */
    static Map<String, Object> forConsumer(AbstractMessageListenerContainer<?, ?> container, String suffix) {
        Map<String, Object> settings = new HashMap<>(ConsumerSettings.kafkaDefaults());
        settings.putAll(given(container));
        settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        settings.put(ConsumerConfig.GROUP_ID_CONFIG, Objects.requireNonNull(container.getGroupId()));
        String clientId = container.getContainerProperties().getClientId();
        if (StringUtils.hasText(clientId)) {
            settings.put(ConsumerConfig.CLIENT_ID_CONFIG, clientId);
        }
        settings.computeIfPresent(ConsumerConfig.CLIENT_ID_CONFIG, (key, id) -> id + suffix);
        settings.computeIfPresent(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, (key, id) -> id + suffix);
        return settings;
    }

    static Duration maxPollInterval(Map<String, Object> settings) {
        String name = ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG;
        Object millis = settings.getOrDefault(
                name, ConsumerConfig.configDef().defaultValues().get(name));
        return Duration.ofMillis((Integer) ConfigDef.parseType(name, millis, ConfigDef.Type.INT));
    }

    /** For the admin client and the writer of dead letters, which connect as the consumers do. */
    static Map<String, Object> forOtherClients(AbstractMessageListenerContainer<?, ?> container) {
        Map<String, Object> settings = given(container);
        // Clients that shared an id would fight over one JMX name.
        settings.remove(ConsumerConfig.CLIENT_ID_CONFIG);
        return settings;
    }
}
