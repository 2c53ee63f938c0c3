package dev.ackord.spring.internal.container;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.support.KafkaUtils;
import org.springframework.kafka.support.micrometer.KafkaListenerObservation;
import org.springframework.kafka.support.micrometer.KafkaRecordReceiverContext;
import org.springframework.kafka.support.micrometer.MicrometerHolder;
import org.springframework.util.function.SingletonSupplier;

/** Spring's timer, or its observation, around listener calls, under the names that Spring gives them. */
final class CallMeter implements AutoCloseable {
    private final String name;
    private final ContainerProperties properties;
    private final @Nullable String group;
    private final Supplier<String> clientId;
    private final @Nullable MicrometerHolder timers;
    private final ObservationRegistry observations;
    private final @Nullable KafkaAdmin admin;

    CallMeter(AckordKafkaMessageListenerContainer<?, ?> container, String name, Supplier<String> clientId) {
        this.name = name;
        this.clientId = SingletonSupplier.of(clientId);
        properties = container.getContainerProperties();
        group = container.getGroupId();
        ApplicationContext context = container.context();
        timers = timers(context, name, properties);
        observations = properties.isObservationEnabled()
                        && properties.getObservationRegistry().isNoop()
                ? context.getBeanProvider(ObservationRegistry.class).getIfUnique(() -> ObservationRegistry.NOOP)
                : properties.getObservationRegistry();
        admin = container.getKafkaAdmin() != null || observations.isNoop()
                ? container.getKafkaAdmin()
                : context.getBeanProvider(KafkaAdmin.class).getIfUnique();
    }

    /** The sample to end the call with. */
    @Nullable
    Object start() {
        return timers == null ? null : timers.start();
    }

    /** The record is null for a batch. */
    void end(@Nullable Object sample, @Nullable ConsumerRecord<?, ?> record, @Nullable Throwable failure) {
        if (timers == null || sample == null) {
            return;
        }
        ConsumerRecord<?, ?> tagged = properties.getMicrometerTagsProvider() == null ? null : record;
        if (failure == null && tagged == null) {
            timers.success(sample);
        } else if (failure == null) {
            timers.success(sample, Objects.requireNonNull(tagged));
        } else if (tagged == null) {
            timers.failure(sample, causeOf(failure).getClass().getSimpleName());
        } else {
            timers.failure(sample, causeOf(failure).getClass().getSimpleName(), tagged);
        }
    }

    /** A started observation, or {@link Observation#NOOP}. */
    @SuppressWarnings("NullAway") // Spring's own supplier of the cluster id may give null.
    Observation observe(ConsumerRecord<?, ?> record) {
        if (observations.isNoop()) {
            return Observation.NOOP;
        }
        return KafkaListenerObservation.LISTENER_OBSERVATION.start(
                properties.getObservationConvention(),
                KafkaListenerObservation.DefaultKafkaListenerObservationConvention.INSTANCE,
                () -> new KafkaRecordReceiverContext(
                        record, name, clientId.get(), group, () -> admin == null ? null : admin.clusterId()),
                observations);
    }

    static Throwable causeOf(Throwable failure) {
        return Objects.requireNonNullElse(failure.getCause(), failure);
    }

    @Override
    public void close() {
        if (timers != null) {
            timers.destroy();
        }
    }

    private static @Nullable MicrometerHolder timers(
            ApplicationContext context, String name, ContainerProperties properties) {
        if (!KafkaUtils.MICROMETER_PRESENT || !properties.isMicrometerEnabled() || properties.isObservationEnabled()) {
            return null;
        }
        try {
            return new MicrometerHolder(context, name, "spring.kafka.listener", "Kafka Listener Timer", record -> {
                Map<String, String> tags = new HashMap<>(properties.getMicrometerTags());
                var provider = properties.getMicrometerTagsProvider();
                if (record != null && provider != null) {
                    tags.putAll(provider.apply((ConsumerRecord<?, ?>) record));
                }
                return tags;
            });
        } catch (IllegalStateException noRegistry) {
            return null;
        }
    }
}
