package dev.ackord.benchmarks.contenders;

import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import dev.ackord.spring.AckordAutoConfiguration;
import dev.ackord.spring.Engine;
import dev.ackord.testkit.Wait;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.springframework.boot.kafka.autoconfigure.KafkaAutoConfiguration;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties.AckMode;
import org.springframework.kafka.listener.MessageListenerContainer;

/** One {@code @KafkaListener} method under Spring Boot's auto-configuration, on Ackord's starter or without it. */
public record BootApplication(Engine engine, BootListener listener, Map<String, Object> tuning) implements Contender {
    public static BootApplication onSpring(BootListener listener, AckMode ackMode, int consumers) {
        return new BootApplication(
                Engine.SPRING,
                listener,
                Map.of(
                        "ackord.enabled",
                        false,
                        "spring.kafka.listener.ack-mode",
                        ackMode,
                        "spring.kafka.listener.concurrency",
                        consumers));
    }

    public static BootApplication onAckord(BootListener listener, AckMode ackMode, String ordering, int workers) {
        return new BootApplication(
                Engine.ACKORD,
                listener,
                Map.of(
                        "spring.kafka.listener.ack-mode",
                        ackMode,
                        "ackord.listener.ordering",
                        ordering,
                        "ackord.listener.concurrency",
                        workers));
    }

    @Override
    public AutoCloseable start(Pass pass) throws Exception {
        var context = new AnnotationConfigApplicationContext();
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("benchmark", properties(pass)));
        context.registerBean(Pass.class, () -> pass);
        listener.register(context, pass);
        context.register(KafkaAutoConfiguration.class, AckordAutoConfiguration.class);
        context.refresh();
        MessageListenerContainer container = context.getBean(KafkaListenerEndpointRegistry.class)
                .getListenerContainers()
                .iterator()
                .next();
        if (Engine.of(container) != engine) {
            throw new IllegalStateException("The listener does not run on " + engine);
        }
        if (engine == Engine.SPRING) {
            startOnceBalanced((ConcurrentMessageListenerContainer<?, ?>) container, pass);
        } else {
            container.start();
        }
        return context;
    }

    private Map<String, Object> properties(Pass pass) {
        Map<String, Object> properties = new HashMap<>(tuning);
        pass.consumerSettings()
                .forEach((key, value) -> properties.put("spring.kafka.consumer.properties." + key, value));
        properties.put("spring.kafka.bootstrap-servers", pass.connection().get("bootstrap.servers"));
        properties.put("spring.kafka.consumer.key-deserializer", ByteArrayDeserializer.class);
        properties.put("spring.kafka.consumer.value-deserializer", ByteArrayDeserializer.class);
        properties.put("spring.kafka.consumer.heartbeat-interval", "100ms");
        properties.put("spring.kafka.listener.auto-startup", false);
        properties.put("spring.kafka.listener.immediate-stop", true);
        properties.put("topic", pass.topic());
        return properties;
    }

    /** Keeps the rebalances among Spring's consumers out of the measured time. */
    private static void startOnceBalanced(ConcurrentMessageListenerContainer<?, ?> container, Pass pass) {
        int busy = Math.min(container.getConcurrency(), pass.partitions());
        container.pause();
        container.start();
        Wait.until(
                "Spring's consumers",
                () -> container.getAssignmentsByClientId().values().stream()
                                .filter(own -> !own.isEmpty())
                                .count()
                        == busy);
        container.resume();
    }
}
