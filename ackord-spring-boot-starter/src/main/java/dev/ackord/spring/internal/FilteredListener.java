package dev.ackord.spring.internal;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.listener.BatchMessageListener;
import org.springframework.kafka.listener.DelegatingMessageListener;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.kafka.listener.adapter.FilteringBatchMessageListenerAdapter;
import org.springframework.kafka.listener.adapter.FilteringMessageListenerAdapter;
import org.springframework.kafka.listener.adapter.RecordFilterStrategy;

/** A container's message listener, taken apart from the filter that Spring put around it. */
public record FilteredListener<K, V>(
        Object listener, @Nullable RecordFilterStrategy<K, V> filter, boolean acknowledgesDiscarded) {

    public static <K, V> FilteredListener<K, V> of(MessageListenerContainer container) {
        Object outer = Objects.requireNonNull(container.getContainerProperties().getMessageListener());
        if (outer.getClass() == FilteringMessageListenerAdapter.class
                || outer.getClass() == FilteringBatchMessageListenerAdapter.class) {
            return new FilteredListener<>(
                    ((DelegatingMessageListener<?>) outer).getDelegate(),
                    SpringFields.filter(outer),
                    SpringFields.acknowledgesDiscarded(outer));
        }
        return new FilteredListener<>(outer, null, false);
    }

    public boolean isBatch() {
        return listener instanceof BatchMessageListener<?, ?>;
    }

    /** Puts the same filter around another listener of the same form. */
    @SuppressWarnings("unchecked")
    public Object around(Object inner) {
        if (filter == null) {
            return inner;
        }
        return isBatch()
                ? new FilteringBatchMessageListenerAdapter<>(
                        (BatchMessageListener<K, V>) inner, filter, acknowledgesDiscarded)
                : new FilteringMessageListenerAdapter<>((MessageListener<K, V>) inner, filter, acknowledgesDiscarded);
    }
}
