package dev.ackord.spring.internal.inbox;

import static dev.ackord.spring.internal.Containers.hasTransactionManager;
import static dev.ackord.spring.internal.Containers.isManual;

import dev.ackord.spring.AckordProperties;
import dev.ackord.spring.Inbox;
import dev.ackord.spring.internal.FilteredListener;
import dev.ackord.spring.internal.HiddenObservations;
import dev.ackord.spring.internal.ListenerMethods;
import dev.ackord.spring.internal.Meters;
import dev.ackord.spring.internal.SpringFields;
import java.lang.reflect.AnnotatedElement;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeansException;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.expression.ParseException;
import org.springframework.kafka.config.AbstractKafkaListenerContainerFactory;
import org.springframework.kafka.config.KafkaListenerContainerFactory;
import org.springframework.kafka.config.KafkaListenerEndpoint;
import org.springframework.kafka.config.MultiMethodKafkaListenerEndpoint;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.kafka.listener.adapter.BatchMessagingMessageListenerAdapter;
import org.springframework.kafka.listener.adapter.MessagingMessageListenerAdapter;
import org.springframework.kafka.listener.adapter.RecordMessagingMessageListenerAdapter;
import org.springframework.util.Assert;

/** Puts the inbox between a listener's filter and its method adapter, where it works the same on either engine. */
public record InboxInstaller(
        ListableBeanFactory beans, AckordProperties.InboxOptions options, Meters meters, InboxGuard guard) {

    /** Does nothing to a listener without {@link Inbox}, and throws where the inbox's promise could not be kept. */
    public void install(
            KafkaListenerEndpoint endpoint,
            KafkaListenerContainerFactory<?> factory,
            MessageListenerContainer container) {
        ListenerMethods listener = ListenerMethods.of(endpoint);
        Inbox annotation = find(endpoint, listener);
        if (annotation == null) {
            return;
        }
        try {
            refuseIf(
                    !(factory instanceof AbstractKafkaListenerContainerFactory<?, ?, ?>),
                    "Retry topics would each keep their own ids. Use a plain container factory and its error handler.");
            install(annotation, listener, container);
        } catch (IllegalStateException | BeansException | ParseException e) {
            throw new IllegalStateException(
                    "@Inbox cannot protect listener " + endpoint.getId() + ". " + e.getMessage(), e);
        }
    }

    private @Nullable Inbox find(KafkaListenerEndpoint endpoint, ListenerMethods listener) {
        Inbox onClass = AnnotatedElementUtils.findMergedAnnotation(listener.beanClass(), Inbox.class);
        if (onClass != null) {
            guard.applied(listener.beanClass());
        }
        if (endpoint instanceof MultiMethodKafkaListenerEndpoint<?, ?>
                || listener.methods().isEmpty()) {
            return onClass;
        }
        AnnotatedElement method = InboxGuard.placeOf(listener.methods().get(0), listener.beanClass());
        Inbox onMethod = AnnotatedElementUtils.findMergedAnnotation(method, Inbox.class);
        guard.applied(method);
        return onMethod != null ? onMethod : onClass;
    }

    @SuppressWarnings("unchecked")
    private <K, V> void install(Inbox annotation, ListenerMethods listener, MessageListenerContainer container) {
        FilteredListener<K, V> target = FilteredListener.of(container);
        if (!(target.listener() instanceof MessagingMessageListenerAdapter<?, ?> adapter)) {
            throw new IllegalStateException("Its method adapter is wrapped or replaced. Remove the advice chain.");
        }
        refuseConflicts(annotation, listener, container, adapter);
        TransactionChoice choice = TransactionChoice.of(annotation, listener, beans);
        dev.ackord.inbox.Inbox inbox = dev.ackord.inbox.Inbox.on(
                        choice.database().dataSource(), EventIdSource.of(annotation, adapter))
                .lockTimeout(options.lockTimeout())
                .idleTimeout(options.idleTimeout());
        if (options.retention() != null) {
            inbox = inbox.retaining(options.retention());
        }
        if (annotation.sharedTransactions()) {
            inbox = inbox.sharingTransactions();
        }
        meters.watch(container.getListenerId(), inbox);
        HiddenObservations.hideFrom(adapter);
        InboxTransactions transactions = new InboxTransactions(inbox, choice);
        container.setupMessageListener(target.around(
                target.isBatch()
                        ? new BatchInboxListener<>((BatchMessagingMessageListenerAdapter<K, V>) adapter, transactions)
                        : new RecordInboxListener<>(
                                (RecordMessagingMessageListenerAdapter<K, V>) adapter,
                                transactions,
                                annotation.sharedTransactions())));
    }

    private static void refuseConflicts(
            Inbox annotation, ListenerMethods listener, MessageListenerContainer container, Object adapter) {
        refuseIf(container.getGroupId() == null, "Ids are kept by consumer group. Give the listener a groupId.");
        refuseIf(
                hasTransactionManager(container),
                "Its container has a transaction manager, whose work would be lost when a repeat is skipped. Use a"
                        + " container factory without one, and publish through the Outbox.");
        refuseIf(
                listener.areAsynchronous(),
                "It suspends, is @Async or returns a future, so its work would outlive the transaction. Make it synchronous.");
        refuseIf(listener.reply(), "A reply would be sent before the commit, and never for a repeat. Use the Outbox.");
        refuseIf(
                SpringFields.errorHandler(adapter) != null || SpringFields.hasBatchToRecordAdapter(adapter),
                "Its errorHandler or BatchToRecordAdapter could hide a failure, and half of the work would commit. Use"
                        + " the container's DefaultErrorHandler.");
        refuseIf(
                annotation.sharedTransactions() && isManual(container.getContainerProperties()),
                "sharedTransactions rules out the manual ack modes. Use ack mode BATCH.");
    }

    private static void refuseIf(boolean conflict, String message) {
        Assert.state(!conflict, message);
    }
}
