package dev.ackord.spring.internal.inbox;

import dev.ackord.spring.Inbox;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ReflectionUtils;

/** Stops the start of an application in which an {@link Inbox} would have no effect. */
public final class InboxGuard implements BeanPostProcessor, SmartLifecycle {
    private final Set<AnnotatedElement> found = ConcurrentHashMap.newKeySet();
    private final Set<AnnotatedElement> applied = ConcurrentHashMap.newKeySet();
    private volatile boolean running;

    /** One name for a method, whether it was found on the bean's class, a superclass or an interface. */
    static AnnotatedElement placeOf(Method method, Class<?> beanClass) {
        return AopUtils.getMostSpecificMethod(method, beanClass);
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        Class<?> type = AopProxyUtils.ultimateTargetClass(bean);
        if (type.getName().startsWith("org.springframework.") || !AnnotationUtils.isCandidateClass(type, Inbox.class)) {
            return bean;
        }
        if (AnnotatedElementUtils.hasAnnotation(type, Inbox.class)) {
            found.add(type);
        }
        ReflectionUtils.doWithMethods(
                type,
                method -> found.add(placeOf(method, type)),
                ReflectionUtils.USER_DECLARED_METHODS.and(
                        method -> AnnotatedElementUtils.hasAnnotation(method, Inbox.class)));
        return bean;
    }

    void applied(AnnotatedElement place) {
        applied.add(place);
    }

    @Override
    public void start() {
        found.stream().filter(place -> !applied.contains(place)).findFirst().ifPresent(place -> {
            throw new IllegalStateException("@Inbox on " + place + " would have no effect. It belongs on a"
                    + " @KafkaListener method or its class, and needs Spring's standard endpoint registry and"
                    + " ackord.enabled=true. To keep it on Spring's container, set ackord.listener.engine=spring.");
        });
        running = true;
    }

    @Override
    public void stop() {
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Before any container. */
    @Override
    public int getPhase() {
        return Integer.MIN_VALUE;
    }
}
