package dev.ackord.spring;

import dev.ackord.listen.Ordering;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The starter's settings. Kafka's stay under {@code spring.kafka}.
 *
 * @param enabled Whether to turn the starter on.
 * @param strict Whether the application fails to start when a listener would fall back to Spring's container.
 * @param listeners Settings for single listeners, by id. They go before those under "ackord.listener".
 */
@ConfigurationProperties("ackord")
public record AckordProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("false") boolean strict,
        @DefaultValue ListenerOptions listener,
        @DefaultValue Map<String, ListenerOptions> listeners,
        @DefaultValue InboxOptions inbox) {

    /**
     * How a listener runs.
     *
     * @param engine What runs the listener. By default Ackord does, unless the listener needs Spring's container.
     * @param ordering Which records must run one after the other: those of a partition (the default), those of a key,
     *     or none.
     * @param concurrency How many listener calls may run at once, on one consumer. It replaces Spring's concurrency,
     *     and is not bound by the number of partitions.
     * @param stallAfter How long a record may stay unfinished before the health indicator reports its listener. One
     *     minute by default.
     */
    public record ListenerOptions(
            @Nullable Engine engine,
            @Nullable Ordering ordering,
            @Nullable Integer concurrency,
            @Nullable Duration stallAfter) {
        public ListenerOptions {
            if (concurrency != null && concurrency < 1) {
                throw new IllegalArgumentException("concurrency must be at least 1, not " + concurrency + ".");
            }
        }

        private ListenerOptions over(ListenerOptions common) {
            return new ListenerOptions(
                    engine == null ? common.engine : engine,
                    ordering == null ? common.ordering : ordering,
                    concurrency == null ? common.concurrency : concurrency,
                    stallAfter == null ? common.stallAfter : stallAfter);
        }
    }

    /**
     * For every listener with {@link Inbox}.
     *
     * @param retention How long event ids are kept. A repeat that comes later is applied again. For ever by default.
     * @param lockTimeout How long a statement waits for a lock before its transaction is retried.
     * @param idleTimeout How long a transaction may go without a statement before the database ends it.
     */
    public record InboxOptions(
            @Nullable Duration retention,
            @DefaultValue("10s") Duration lockTimeout,
            @DefaultValue("1m") Duration idleTimeout) {}

    /** The options of the listener with this id, over those for all listeners. */
    public ListenerOptions optionsFor(String listenerId) {
        return listeners.getOrDefault(listenerId, listener).over(listener);
    }
}
