package dev.ackord.spring.internal;

import dev.ackord.MicrometerTelemetry;
import dev.ackord.Telemetry;
import dev.ackord.listen.ListenerStats;
import dev.ackord.outbox.Backlog;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.function.SingletonSupplier;

/** Reports to the application's meter registry, if it has one. That is looked up late, as Spring's container does. */
public final class MicrometerMeters implements Meters {
    private final Supplier<MeterRegistry> registry;
    private final Supplier<Telemetry> telemetry;

    public MicrometerMeters(BeanFactory beans) {
        registry = SingletonSupplier.of(
                () -> beans.getBeanProvider(MeterRegistry.class).getIfUnique(CompositeMeterRegistry::new));
        telemetry = SingletonSupplier.of(() -> new MicrometerTelemetry(
                registry.get(),
                beans.getBeanProvider(ObservationRegistry.class).getIfUnique(() -> ObservationRegistry.NOOP)));
    }

    @Override
    public Telemetry forListeners() {
        Telemetry full = telemetry.get();
        return new Telemetry() {
            @Override
            public Runnable watch(String group, Supplier<ListenerStats> stats) {
                return full.watch(group, stats);
            }
        };
    }

    @Override
    public Telemetry tracing() {
        return telemetry.get();
    }

    @Override
    public void watch(String listenerId, dev.ackord.inbox.Inbox inbox) {
        FunctionCounter.builder("ackord.inbox.duplicates", inbox, it -> (double) it.duplicatesSkipped())
                .tag("listener", listenerId)
                .register(registry.get());
    }

    @Override
    public void watch(Backlog backlog) {
        gauge("ackord.outbox.depth", backlog::depth).register(registry.get());
        gauge("ackord.outbox.oldest.age", () -> backlog.oldestAge().toMillis() / 1000.0)
                .baseUnit("seconds")
                .register(registry.get());
    }

    private static Gauge.Builder<?> gauge(String name, Query query) {
        return Gauge.builder(name, () -> {
            try {
                return query.run();
            } catch (SQLException databaseIsDown) {
                return Double.NaN;
            }
        });
    }

    private interface Query {
        Number run() throws SQLException;
    }
}
