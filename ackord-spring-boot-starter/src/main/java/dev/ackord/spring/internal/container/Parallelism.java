package dev.ackord.spring.internal.container;

import dev.ackord.listen.Ordering;
import dev.ackord.spring.AckordProperties;
import java.util.Locale;
import java.util.Objects;

/** How a container's work is spread. Spring's concurrency counts consumers; Ackord's counts the workers of one. */
record Parallelism(int consumers, int workersEach, Ordering ordering) {
    static Parallelism of(AckordProperties.ListenerOptions options, int springsConcurrency) {
        return isAskedFor(options)
                ? new Parallelism(
                        1,
                        Objects.requireNonNullElse(options.concurrency(), springsConcurrency),
                        Objects.requireNonNullElse(options.ordering(), Ordering.PARTITION))
                : new Parallelism(springsConcurrency, 1, Ordering.PARTITION);
    }

    static boolean isAskedFor(AckordProperties.ListenerOptions options) {
        return options.concurrency() != null
                || (options.ordering() != null && options.ordering() != Ordering.PARTITION);
    }

    @Override
    public String toString() {
        return "ordering " + ordering.name().toLowerCase(Locale.ROOT) + ", concurrency " + consumers * workersEach;
    }
}
