package dev.ackord;

import dev.ackord.listen.ListenerStats;
import dev.ackord.listen.SliceHandler;
import java.util.function.Supplier;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Where metrics and tracing attach. {@link MicrometerTelemetry} is the ready-made one. Any thread calls it. */
public interface Telemetry {
    /** Records nothing and costs nothing. */
    Telemetry NONE = new Telemetry() {};

    /** Adds the calling thread's trace context to a record that will be sent later, or by another thread. */
    default void inject(String topic, Headers headers) {}

    /** Called on the sending thread as a publisher starts a send. It may add to the headers. */
    default Send sending(String topic, Headers headers) {
        inject(topic, headers);
        return failure -> {};
    }

    /** Wraps a listener's handler, once, at its start. */
    default <K, V> SliceHandler<K, V> observe(String group, SliceHandler<K, V> handler) {
        return handler;
    }

    /** Reports a listener's figures until the result is run. */
    default Runnable watch(String group, Supplier<ListenerStats> stats) {
        return () -> {};
    }

    /** A send in flight. */
    @FunctionalInterface
    interface Send {
        /** Called once, with null if the brokers confirmed the record. */
        void ended(@Nullable Throwable failure);
    }
}
