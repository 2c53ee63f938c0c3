package dev.ackord.spring.internal.container;

import dev.ackord.listen.Listener;
import dev.ackord.spring.AckordProperties;
import dev.ackord.spring.internal.Meters;
import dev.ackord.spring.internal.SpringFields;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.TopicPartition;
import org.springframework.beans.BeanUtils;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.kafka.event.ConcurrentContainerStoppedEvent;
import org.springframework.kafka.event.ConsumerPartitionPausedEvent;
import org.springframework.kafka.event.ConsumerPartitionResumedEvent;
import org.springframework.kafka.event.ConsumerPausedEvent;
import org.springframework.kafka.event.ConsumerResumedEvent;
import org.springframework.kafka.event.ConsumerStartedEvent;
import org.springframework.kafka.event.ConsumerStartingEvent;
import org.springframework.kafka.event.ConsumerStoppedEvent;
import org.springframework.kafka.event.KafkaEvent;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;

/**
 * Runs a Spring listener on Ackord's listeners. It extends Spring's container so that applications' casts keep working,
 * and has this name so that {@code ContainerTestUtils} asks it for its assignment.
 */
public final class AckordKafkaMessageListenerContainer<K, V> extends ConcurrentMessageListenerContainer<K, V> {
    private final ApplicationContext context;
    private final AckordProperties.ListenerOptions options;
    private final Meters meters;
    private final Set<TopicPartition> pausedPartitions = ConcurrentHashMap.newKeySet();

    /** Those of the latest start. They stay after a stop, to say how it ended. */
    private volatile List<Member<K, V>> members = List.of();

    AckordKafkaMessageListenerContainer(
            ConcurrentMessageListenerContainer<K, V> springs,
            ApplicationContext context,
            AckordProperties.ListenerOptions options,
            Meters meters) {
        super(SpringFields.consumerFactory(springs), springs.getContainerProperties());
        this.context = context;
        this.options = options;
        this.meters = meters;
        // Whatever has a getter and a setter: the id, phase, concurrency, error handler, event publisher and the rest.
        BeanUtils.copyProperties(springs, this);
        setAlwaysClientIdSuffix(SpringFields.alwaysSuffixesClientId(springs));
        setApplicationContext(context);
    }

    /** The condition of each consumer. */
    public List<dev.ackord.listen.Health> health() {
        return listeners().map(Listener::health).toList();
    }

    Parallelism parallelism() {
        return Parallelism.of(options, getConcurrency());
    }

    AckordProperties.ListenerOptions options() {
        return options;
    }

    ApplicationContext context() {
        return context;
    }

    @Override
    protected void doStart() {
        Fallbacks.reason(this).ifPresent(reason -> {
            throw new IllegalStateException("Listener " + getListenerId() + " was changed after it was created, and now"
                    + " needs Spring's container, because " + reason + ". Set ackord.listeners[" + getListenerId()
                    + "].engine=spring.");
        });
        checkTopics();
        List<Member<K, V>> started = new CopyOnWriteArrayList<>();
        members = started;
        setRunning(true);
        try {
            for (int i = 0; i < parallelism().consumers(); i++) {
                publish(new ConsumerStartingEvent(this, this));
                Member<K, V> member = new Member<>(this, i, meters.forListeners());
                started.add(member);
                pausedPartitions.forEach(member.listener()::pause);
                if (isPauseRequested()) {
                    member.listener().pause();
                }
                publish(new ConsumerStartedEvent(this, this));
                member.whenStopped(reason -> onMemberStopped(started, reason));
            }
        } catch (RuntimeException e) {
            doStop(() -> {}, false);
            throw e;
        }
    }

    @Override
    protected void doStop(Runnable callback, boolean normal) {
        if (!isRunning()) {
            callback.run();
            return;
        }
        setRunning(false);
        setStoppedNormally(normal);
        var unused = CompletableFuture.allOf(members.stream().map(Member::stop).toArray(CompletableFuture<?>[]::new))
                .whenComplete((nothing, failure) -> {
                    try {
                        publish(new ConcurrentContainerStoppedEvent(
                                this, normal ? ConsumerStoppedEvent.Reason.NORMAL : ConsumerStoppedEvent.Reason.ERROR));
                    } finally {
                        callback.run();
                    }
                });
    }

    @Override
    public void pause() {
        change(() -> {
            super.pause();
            listeners().forEach(Listener::pause);
        });
        publish(new ConsumerPausedEvent(this, this, getAssignedPartitions(), "User requested"));
    }

    @Override
    public void resume() {
        change(() -> {
            super.resume();
            listeners().forEach(Listener::resume);
        });
        publish(new ConsumerResumedEvent(this, this, getAssignedPartitions()));
    }

    @Override
    public void pausePartition(TopicPartition partition) {
        change(() -> {
            pausedPartitions.add(partition);
            listeners().forEach(listener -> listener.pause(partition));
        });
        publish(new ConsumerPartitionPausedEvent(this, this, partition));
    }

    @Override
    public void resumePartition(TopicPartition partition) {
        change(() -> {
            pausedPartitions.remove(partition);
            listeners().forEach(listener -> listener.resume(partition));
        });
        publish(new ConsumerPartitionResumedEvent(this, this, partition));
    }

    @Override
    public boolean isPartitionPauseRequested(TopicPartition partition) {
        return pausedPartitions.contains(partition);
    }

    @Override
    public boolean isPartitionPaused(TopicPartition partition) {
        return isPartitionPauseRequested(partition) && getAssignedPartitions().contains(partition);
    }

    @Override
    public boolean isChildRunning() {
        return members.stream().anyMatch(Member::isRunning);
    }

    @Override
    public Collection<TopicPartition> getAssignedPartitions() {
        return listeners().flatMap(listener -> listener.assignment().stream()).toList();
    }

    @Override
    public Map<String, Collection<TopicPartition>> getAssignmentsByClientId() {
        return byClientId(Listener::assignment);
    }

    @Override
    public Map<String, Map<MetricName, ? extends Metric>> metrics() {
        return byClientId(Listener::clientMetrics);
    }

    @Override
    public void enforceRebalance() {
        throw new UnsupportedOperationException(
                "Ackord cannot enforce a rebalance. Stop and start the container, or set" + " ackord.listeners["
                        + getListenerId() + "].engine=spring.");
    }

    @Override
    public String toString() {
        return "Ackord container " + getListenerId() + " (" + parallelism() + ")";
    }

    @SuppressWarnings("ReferenceEquality") // The list stands for its start.
    private void onMemberStopped(List<Member<K, V>> peers, ConsumerStoppedEvent.Reason reason) {
        change(() -> {
            if (peers == members && isRunning()) {
                stopAbnormally(() -> {});
            }
        });
        publish(new ConsumerStoppedEvent(this, this, reason));
    }

    private Stream<Listener> listeners() {
        return members.stream().map(Member::listener);
    }

    private <T> Map<String, T> byClientId(Function<Listener, T> value) {
        Map<String, T> values = new HashMap<>();
        members.stream()
                .filter(Member::isRunning)
                .forEach(member -> values.put(member.clientId(), value.apply(member.listener())));
        return values;
    }

    private void change(Runnable change) {
        lifecycleLock.lock();
        try {
            change.run();
        } finally {
            lifecycleLock.unlock();
        }
    }

    private void publish(KafkaEvent event) {
        ApplicationEventPublisher publisher = getApplicationEventPublisher();
        if (publisher != null) {
            publisher.publishEvent(event);
        }
    }
}
