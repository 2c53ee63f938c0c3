package dev.ackord.spring.internal.container;

import static dev.ackord.spring.internal.Containers.hasTransactionManager;
import static dev.ackord.spring.internal.Containers.isManual;

import dev.ackord.spring.internal.FilteredListener;
import dev.ackord.spring.internal.ListenerMethods;
import dev.ackord.spring.internal.SpringFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.kafka.config.AbstractKafkaListenerContainerFactory;
import org.springframework.kafka.config.KafkaListenerContainerFactory;
import org.springframework.kafka.config.KafkaListenerEndpoint;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.AbstractMessageListenerContainer;
import org.springframework.kafka.listener.CommonErrorHandler;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ConsumerAwareListenerErrorHandler;
import org.springframework.kafka.listener.ConsumerSeekAware;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.messaging.Message;
import org.springframework.util.ObjectUtils;
import org.springframework.util.StringUtils;

/** Finds what a listener needs that Ackord cannot honour. Each reason completes "because". */
final class Fallbacks {
    private final List<String> reasons = new ArrayList<>();

    private Fallbacks() {}

    static Optional<String> reason(
            KafkaListenerEndpoint endpoint,
            KafkaListenerContainerFactory<?> factory,
            MessageListenerContainer springs) {
        if (!(factory instanceof AbstractKafkaListenerContainerFactory<?, ?, ?>)) {
            return Optional.of("it uses retry topics, or another kind of container factory");
        }
        if (springs.getClass() != ConcurrentMessageListenerContainer.class) {
            return Optional.of("its factory builds a " + springs.getClass().getName());
        }
        Fallbacks fallbacks = new Fallbacks();
        fallbacks.checkMethods(ListenerMethods.of(endpoint), springs.getContainerProperties());
        fallbacks.when(StringUtils.hasText(endpoint.getGroup()), "it is in a container group");
        fallbacks.when(
                SpringFields.errorHandler(FilteredListener.of(springs).listener())
                        instanceof ConsumerAwareListenerErrorHandler,
                "its listener error handler takes the Consumer");
        return fallbacks.reasons.stream()
                .findFirst()
                .or(() -> reason((ConcurrentMessageListenerContainer<?, ?>) springs));
    }

    /** The part that the application can still change once the container exists. */
    static Optional<String> reason(ConcurrentMessageListenerContainer<?, ?> container) {
        Fallbacks fallbacks = new Fallbacks();
        fallbacks.when(hasTransactionManager(container), "its container has a transaction manager");
        fallbacks.when(SpringFields.hasInterceptor(container), "it has a record or batch interceptor");
        fallbacks.checkErrorHandling(container);
        fallbacks.checkProperties(container.getContainerProperties());
        fallbacks.checkConsumer(container);
        return fallbacks.reasons.stream().findFirst();
    }

    private void checkMethods(ListenerMethods listener, ContainerProperties properties) {
        when(listener.methods().isEmpty(), "it is not an annotated method");
        when(listener.anyTakes(Consumer.class), "it takes the Consumer");
        when(ConsumerSeekAware.class.isAssignableFrom(listener.beanClass()), "its bean is ConsumerSeekAware");
        when(listener.areAsynchronous(), "it suspends, is @Async, or returns a future or a Mono");
        when(listener.reply(), "it sends replies");
        when(
                isManual(properties) && !listener.anyTakes(Acknowledgment.class) && !listener.anyTakes(Message.class),
                "it takes no Acknowledgment in a manual ack mode");
    }

    private void checkErrorHandling(ConcurrentMessageListenerContainer<?, ?> container) {
        CommonErrorHandler handler = container.getCommonErrorHandler();
        if (handler == null) {
            when(readsDeadLetters(container.getContainerProperties()), "it would read its own dead letters");
        } else {
            when(
                    handler.getClass() != DefaultErrorHandler.class,
                    "its error handler is a " + handler.getClass().getName() + ", not a plain DefaultErrorHandler");
            when(!handler.isAckAfterHandle(), "its error handler does not acknowledge what it has handled");
        }
    }

    private void checkProperties(ContainerProperties properties) {
        when(properties.getTopicPartitions() != null, "it names its partitions");
        when(isApplications(properties.getConsumerRebalanceListener()), "it has a rebalance listener");
        when(properties.getAdviceChain().length > 0, "it has an advice chain");
        when(properties.isAsyncAcks(), "it uses asyncAcks");
        when(
                properties.getIdleEventInterval() != null || properties.getIdlePartitionEventInterval() != null,
                "it asks for idle events");
        when(properties.getIdleBetweenPolls() > 0, "it sets idleBetweenPolls");
        when(properties.isSubBatchPerPartition(), "it sets subBatchPerPartition");
        when(properties.getCommitCallback() != null, "it has a commit callback");
        when(properties.getOffsetAndMetadataProvider() != null, "it writes its own commit metadata");
        when(
                properties.getAssignmentCommitOption() == ContainerProperties.AssignmentCommitOption.NEVER,
                "it forbids commits on assignment");
        when(
                properties.getAuthExceptionRetryInterval() != null || properties.isRestartAfterAuthExceptions(),
                "it retries after authentication failures");
        Executor executor = properties.getListenerTaskExecutor();
        when(
                executor != null && !(executor instanceof ThreadFactory || executor instanceof SimpleAsyncTaskExecutor),
                "its task executor cannot make threads");
        BeanWrapper newer = new BeanWrapperImpl(properties);
        when(
                newer.isReadableProperty("recordObservationsInBatch")
                        && Boolean.TRUE.equals(newer.getPropertyValue("recordObservationsInBatch")),
                "it sets recordObservationsInBatch");
    }

    private void checkConsumer(ConcurrentMessageListenerContainer<?, ?> container) {
        ConsumerFactory<?, ?> factory = SpringFields.consumerFactory(container);
        if (factory.getClass() != DefaultKafkaConsumerFactory.class) {
            reasons.add("its consumers come from a " + factory.getClass().getName());
            return;
        }
        Map<String, Object> settings = KafkaSettings.given(container);
        when(!factory.getPostProcessors().isEmpty(), "its consumer factory has post-processors");
        when(
                Boolean.parseBoolean(String.valueOf(settings.get(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG))
                        .trim()),
                "it sets enable.auto.commit=true");
        when(
                !ObjectUtils.isEmpty(settings.get(ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG)),
                "it sets interceptor.classes");
    }

    private void when(boolean needed, String reason) {
        if (needed) {
            reasons.add(reason);
        }
    }

    private static boolean readsDeadLetters(ContainerProperties properties) {
        Pattern pattern = properties.getTopicPattern();
        List<String> topics = properties.getTopics() == null ? List.of() : List.of(properties.getTopics());
        return (pattern != null && pattern.pattern().contains("dlt"))
                || topics.stream().anyMatch(topic -> topics.contains(topic + "-dlt"));
    }

    /** Spring gives a container that has no rebalance listener one that logs. */
    private static boolean isApplications(@Nullable ConsumerRebalanceListener listener) {
        return listener != null && listener.getClass().getEnclosingClass() != AbstractMessageListenerContainer.class;
    }
}
