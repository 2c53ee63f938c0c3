package dev.ackord.spring.internal.container;

import dev.ackord.spring.Engine;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.kafka.config.KafkaListenerConfigUtils;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;

/** Puts Ackord's registry in the place of Spring's, where it sees the listeners of every container factory. */
public record RegistrySwap(boolean strict) implements BeanFactoryPostProcessor {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        String name = KafkaListenerConfigUtils.KAFKA_LISTENER_ENDPOINT_REGISTRY_BEAN_NAME;
        if (!beans.containsBeanDefinition(name)) {
            return;
        }
        if (beans.getBeanDefinition(name) instanceof AbstractBeanDefinition registry
                && KafkaListenerEndpointRegistry.class.getName().equals(registry.getBeanClassName())
                && registry.getInstanceSupplier() == null) {
            registry.setBeanClass(AckordListenerRegistry.class);
            registry.setAutowireMode(AbstractBeanDefinition.AUTOWIRE_CONSTRUCTOR);
            return;
        }
        String message = "All listeners run on Spring's container, because the application has its own " + name + ".";
        if (strict) {
            throw new IllegalStateException(message + " Remove that bean, or ackord.strict.");
        }
        LOG.warn(message);
    }
}
