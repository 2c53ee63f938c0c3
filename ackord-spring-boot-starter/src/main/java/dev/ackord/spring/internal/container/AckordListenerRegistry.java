package dev.ackord.spring.internal.container;

import dev.ackord.spring.AckordProperties;
import dev.ackord.spring.Engine;
import dev.ackord.spring.internal.Meters;
import dev.ackord.spring.internal.inbox.InboxInstaller;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.kafka.config.KafkaListenerContainerFactory;
import org.springframework.kafka.config.KafkaListenerEndpoint;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.MessageListenerContainer;

/** Lets each factory build Spring's container, with all its settings, and then chooses the engine to run it on. */
final class AckordListenerRegistry extends KafkaListenerEndpointRegistry {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    private final ApplicationContext context;
    private final AckordProperties properties;
    private final Meters meters;
    private final InboxInstaller inboxes;

    AckordListenerRegistry(
            ApplicationContext context, AckordProperties properties, Meters meters, InboxInstaller inboxes) {
        this.context = context;
        this.properties = properties;
        this.meters = meters;
        this.inboxes = inboxes;
    }

    @Override
    protected MessageListenerContainer createListenerContainer(
            KafkaListenerEndpoint endpoint, KafkaListenerContainerFactory<?> factory) {
        MessageListenerContainer springs = super.createListenerContainer(endpoint, factory);
        String id = Objects.requireNonNull(endpoint.getId());
        AckordProperties.ListenerOptions options = properties.optionsFor(id);
        Optional<String> fallback = options.engine() == Engine.SPRING
                ? Optional.of("its engine is set to spring")
                : Fallbacks.reason(endpoint, factory, springs);
        inboxes.install(endpoint, factory, springs);
        if (fallback.isPresent()) {
            announceFallback(id, options, fallback.get());
            return springs;
        }
        var container = new AckordKafkaMessageListenerContainer<>(
                (ConcurrentMessageListenerContainer<?, ?>) springs, context, options, meters);
        LOG.info("Listener {} runs on Ackord, because it needs nothing else: {}.", id, container.parallelism());
        return container;
    }

    @Override
    public void start() {
        properties.listeners().keySet().stream()
                .filter(id -> !getListenerContainerIds().contains(id))
                .forEach(id -> LOG.warn(
                        "ackord.listeners.{} matches no listener. The ids are {}.", id, getListenerContainerIds()));
        super.start();
    }

    private void announceFallback(String id, AckordProperties.ListenerOptions options, String reason) {
        boolean chosen = options.engine() == Engine.SPRING;
        if (properties.strict() && !chosen) {
            throw new IllegalStateException("Listener " + id + " needs Spring's container, because " + reason
                    + ", and ackord.strict is on. Change the listener, or set ackord.listeners[" + id
                    + "].engine=spring.");
        }
        String message = "Listener " + id + " runs on Spring's container, because " + reason + ".";
        if (!chosen && Parallelism.isAskedFor(options)) {
            LOG.warn("{} Ackord's ordering and concurrency do not apply to it.", message);
        } else {
            LOG.info(message);
        }
    }
}
