package dev.ackord.spring.internal;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.core.KotlinDetector;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.kafka.config.KafkaListenerEndpoint;
import org.springframework.kafka.config.MethodKafkaListenerEndpoint;
import org.springframework.kafka.config.MultiMethodKafkaListenerEndpoint;
import org.springframework.kafka.listener.adapter.AdapterUtils;
import org.springframework.messaging.Message;
import org.springframework.messaging.handler.annotation.SendTo;
import org.springframework.scheduling.annotation.Async;

/** The application's bean and methods behind a listener: one method, or the {@code @KafkaHandler}s of a class. */
public record ListenerMethods(Class<?> beanClass, List<Method> methods) {
    /** An endpoint that is not made of methods has none. */
    public static ListenerMethods of(KafkaListenerEndpoint endpoint) {
        if (!(endpoint instanceof MethodKafkaListenerEndpoint<?, ?> single)) {
            return new ListenerMethods(Object.class, List.of());
        }
        return new ListenerMethods(
                AopProxyUtils.ultimateTargetClass(single.getBean()),
                single instanceof MultiMethodKafkaListenerEndpoint<?, ?> multi
                        ? multi.getMethods()
                        : List.of(single.getMethod()));
    }

    public boolean anyTakes(Class<?> type) {
        return methods.stream()
                .flatMap(method -> Arrays.stream(method.getParameterTypes()))
                .anyMatch(type::isAssignableFrom);
    }

    /** Spring also sends a returned {@code Message} that names its own topic. */
    public boolean reply() {
        return methods.stream()
                .anyMatch(method -> isAnnotated(method, SendTo.class)
                        || Message.class.isAssignableFrom(method.getReturnType())
                        || Message.class.isAssignableFrom(ResolvableType.forMethodReturnType(method)
                                .as(Iterable.class)
                                .getGeneric()
                                .toClass()));
    }

    public boolean areAsynchronous() {
        return methods.stream()
                .anyMatch(method -> AdapterUtils.isAsyncReply(method.getReturnType())
                        || KotlinDetector.isSuspendingFunction(method)
                        || isAnnotated(method, Async.class));
    }

    private boolean isAnnotated(Method method, Class<? extends Annotation> type) {
        return AnnotatedElementUtils.hasAnnotation(method, type)
                || AnnotatedElementUtils.hasAnnotation(beanClass, type);
    }
}
