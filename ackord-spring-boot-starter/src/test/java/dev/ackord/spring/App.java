package dev.ackord.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.testkit.KafkaCluster;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.beans.BeanUtils;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.kafka.config.ContainerCustomizer;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.core.KafkaOperations;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.util.ClassUtils;
import org.springframework.util.backoff.FixedBackOff;

/** A Boot application with the Kafka and Ackord auto-configurations alone, which starts in a moment on either line. */
final class App implements AutoCloseable {
    static final String LISTENER = "subject";

    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
    private final Map<String, Object> properties = new HashMap<>();

    App(String bootstrapServers, String topic, String group) {
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", properties));
        set("topic", topic);
        set("spring.kafka.bootstrap-servers", bootstrapServers);
        set("spring.kafka.consumer.group-id", group);
        set("spring.kafka.consumer.auto-offset-reset", "earliest");
        set("spring.kafka.consumer.heartbeat-interval", "200ms");
        set("spring.kafka.listener.poll-timeout", "200ms");
    }

    /** Its listeners are created but not started. */
    static App idle() {
        return new App(KafkaCluster.shared().bootstrapServers(), "t", "g")
                .set("spring.kafka.listener.auto-startup", false);
    }

    /** The first of these classes that this Boot line has. */
    static Class<?> either(String boot4, String boot3) {
        return ClassUtils.resolveClassName(ClassUtils.isPresent(boot4, null) ? boot4 : boot3, null);
    }

    App set(String property, Object value) {
        properties.put(property, value);
        return this;
    }

    App unset(String property) {
        properties.remove(property);
        return this;
    }

    App with(Class<?>... components) {
        context.register(components);
        return this;
    }

    @SuppressWarnings("unchecked")
    App withBean(Object bean) {
        return withBean(bean.getClass().getName(), (Class<Object>) bean.getClass(), () -> bean);
    }

    <T> App withBean(String name, Class<T> type, Supplier<T> bean) {
        context.registerBean(name, type, bean);
        return this;
    }

    App withJson() {
        String converters = "org.springframework.kafka.support.converter.";
        return withBean(BeanUtils.instantiateClass(
                either(converters + "StringJacksonJsonMessageConverter", converters + "StringJsonMessageConverter")));
    }

    App customizing(java.util.function.Consumer<ConcurrentMessageListenerContainer<?, ?>> customizer) {
        ContainerCustomizer<Object, Object, ConcurrentMessageListenerContainer<Object, Object>> bean =
                customizer::accept;
        return withBean("customizer", ContainerCustomizer.class, () -> bean);
    }

    /** Two retries without delay, and then Spring's own dead-letter recoverer. */
    App withErrorHandler(java.util.function.Consumer<DefaultErrorHandler> customizer) {
        return withBean("errorHandler", DefaultErrorHandler.class, () -> {
            KafkaOperations<?, ?> template = bean(KafkaTemplate.class);
            var handler = new DefaultErrorHandler(new DeadLetterPublishingRecoverer(template), new FixedBackOff(0, 2));
            customizer.accept(handler);
            return handler;
        });
    }

    App withErrorHandler() {
        return withErrorHandler(handler -> {});
    }

    App start() {
        Class<?> kafka = either(
                "org.springframework.boot.kafka.autoconfigure.KafkaAutoConfiguration",
                "org.springframework.boot.autoconfigure.kafka.KafkaAutoConfiguration");
        context.register(kafka, AckordAutoConfiguration.class);
        context.refresh();
        return this;
    }

    /** Without this check, a fallback would pass every test. */
    App startOn(Engine engine) {
        if (engine == Engine.SPRING) {
            properties.putIfAbsent("ackord.listener.engine", "spring");
        }
        start();
        assertThat(Engine.of(container())).isEqualTo(engine);
        return this;
    }

    ApplicationContext context() {
        return context;
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    MessageListenerContainer container() {
        return container(LISTENER);
    }

    MessageListenerContainer container(String id) {
        return bean(KafkaListenerEndpointRegistry.class).getListenerContainer(id);
    }

    @Override
    public void close() {
        context.close();
    }
}
