package dev.ackord.spring.internal.inbox;

import java.util.Collection;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.listener.ConsumerSeekAware;

/**
 * Passes Spring's seek callbacks on to the wrapped adapter. It is no {@code DelegatingMessageListener}, because Spring
 * would then leave it to the adapter to end each observation, and a repeat never reaches the adapter.
 */
abstract class InboxListener implements ConsumerSeekAware {
    private final ConsumerSeekAware adapter;

    InboxListener(ConsumerSeekAware adapter) {
        this.adapter = adapter;
    }

    @Override
    public void registerSeekCallback(ConsumerSeekCallback callback) {
        adapter.registerSeekCallback(callback);
    }

    @Override
    public void onPartitionsAssigned(Map<TopicPartition, Long> assignments, ConsumerSeekCallback callback) {
        adapter.onPartitionsAssigned(assignments, callback);
    }

    @Override
    public void onPartitionsRevoked(@Nullable Collection<TopicPartition> partitions) {
        adapter.onPartitionsRevoked(partitions);
    }

    @Override
    public void onIdleContainer(Map<TopicPartition, Long> assignments, ConsumerSeekCallback callback) {
        adapter.onIdleContainer(assignments, callback);
    }

    @Override
    public void onFirstPoll() {
        adapter.onFirstPoll();
    }

    @Override
    public void unregisterSeekCallback() {
        adapter.unregisterSeekCallback();
    }
}
