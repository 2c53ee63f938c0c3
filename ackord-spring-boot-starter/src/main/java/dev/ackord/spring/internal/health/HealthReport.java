package dev.ackord.spring.internal.health;

import dev.ackord.spring.Engine;
import dev.ackord.spring.Outbox;
import dev.ackord.spring.internal.container.AckordKafkaMessageListenerContainer;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.listener.MessageListenerContainer;

/** Down when a listener is stuck or has stopped by itself. The details say which, and at what record. */
record HealthReport(boolean up, Map<String, Object> details) {
    static HealthReport of(ConfigurableListableBeanFactory beans) {
        boolean up = true;
        Map<String, Object> listeners = new TreeMap<>();
        for (KafkaListenerEndpointRegistry registry : beans.getBeanProvider(KafkaListenerEndpointRegistry.class)) {
            for (MessageListenerContainer container : registry.getListenerContainers()) {
                HealthReport one = of(container);
                up &= one.up;
                listeners.put(container.getListenerId(), one.details);
            }
        }
        Map<String, Object> details = new TreeMap<>(Map.of("listeners", listeners));
        for (String name : beans.getBeanNamesForType(Outbox.class, false, false)) {
            // Asking for the bean would create a lazy one.
            if (beans.getSingleton(name) instanceof Outbox<?, ?> outbox) {
                outbox.problem().ifPresent(problem -> details.put(name, problem));
            }
        }
        return new HealthReport(up, details);
    }

    private static HealthReport of(MessageListenerContainer container) {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("engine", Engine.of(container).name());
        boolean up = container.isInExpectedState();
        details.put("state", !up ? "FAILED" : container.isRunning() ? "RUNNING" : "STOPPED");
        if (container instanceof AckordKafkaMessageListenerContainer<?, ?> ackord) {
            Optional<dev.ackord.listen.Health> worst =
                    ackord.health().stream().min(Comparator.comparing(dev.ackord.listen.Health::isHealthy));
            worst.ifPresent(health -> describe(health, details));
            up &= worst.map(dev.ackord.listen.Health::isHealthy).orElse(true);
        }
        return new HealthReport(up, details);
    }

    private static void describe(dev.ackord.listen.Health health, Map<String, Object> details) {
        details.put("state", health.state().name());
        health.problem().ifPresent(problem -> details.put("problem", problem));
        health.oldest().filter(record -> !health.isHealthy()).ifPresent(record -> {
            details.put("record", record.partition() + "@" + record.offset());
            details.put("reason", record.reason().name());
            details.put("seconds", record.age().toSeconds());
            record.cause().ifPresent(cause -> details.put("cause", cause));
        });
    }
}
