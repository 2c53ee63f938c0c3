package dev.ackord.spring.internal;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.listener.adapter.MessagingMessageListenerAdapter;

/**
 * Hides the current observation from a method adapter, which would stop it. Whoever started it is to stop it, since
 * some records never reach the adapter. Even {@link ObservationRegistry#NOOP} shows the current one.
 */
public final class HiddenObservations implements ObservationRegistry {
    private HiddenObservations() {}

    /** Does nothing to a listener of another kind. */
    public static void hideFrom(Object listener) {
        if (listener instanceof MessagingMessageListenerAdapter<?, ?> adapter) {
            adapter.setObservationRegistry(new HiddenObservations());
        }
    }

    @Override
    public @Nullable Observation getCurrentObservation() {
        return null;
    }

    @Override
    public Observation.@Nullable Scope getCurrentObservationScope() {
        return null;
    }

    @Override
    public void setCurrentObservationScope(Observation.@Nullable Scope current) {}

    @Override
    public ObservationRegistry.ObservationConfig observationConfig() {
        return NOOP.observationConfig();
    }
}
