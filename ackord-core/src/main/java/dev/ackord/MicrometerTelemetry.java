package dev.ackord;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.listen.ListenerStats;
import dev.ackord.listen.SliceHandler;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.SenderContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.kafka.common.header.Headers;

/** Metrics through Micrometer, and traces that follow a record from its publisher to its handler. */
public final class MicrometerTelemetry implements Telemetry {
    private static final Map<String, ToLongFunction<ListenerStats>> COUNTERS = Map.of(
            "ackord.listener.handled", ListenerStats::handled,
            "ackord.listener.retries", ListenerStats::retries,
            "ackord.listener.dead.letters", ListenerStats::deadLetters,
            "ackord.listener.commits", ListenerStats::commits,
            "ackord.listener.failed.commits", ListenerStats::failedCommits,
            "ackord.listener.missed.offsets", ListenerStats::missedOffsets);
    private static final Map<String, ToLongFunction<ListenerStats>> GAUGES = Map.of(
            "ackord.listener.buffered.records", ListenerStats::bufferedRecords,
            "ackord.listener.buffered.bytes", ListenerStats::bufferedBytes,
            "ackord.listener.lag", ListenerStats::lag);

    private final MeterRegistry meters;
    private final ObservationRegistry observations;
    private final Map<String, Send> sendCounters = new ConcurrentHashMap<>();

    /** Meters hold their source weakly; this holds it for as long as the listener runs. */
    private final Map<Tags, Supplier<ListenerStats>> watched = new ConcurrentHashMap<>();

    /** Metrics only. */
    public MicrometerTelemetry(MeterRegistry meters) {
        this(meters, ObservationRegistry.NOOP);
    }

    /** Metrics, and the observations {@code ackord.publish} and {@code ackord.process}, which tracers make spans of. */
    public MicrometerTelemetry(MeterRegistry meters, ObservationRegistry observations) {
        this.meters = meters;
        this.observations = observations;
    }

    @Override
    public void inject(String topic, Headers headers) {
        startPublish(topic, headers).stop();
    }

    @Override
    public Send sending(String topic, Headers headers) {
        Send counted = sendCounters.computeIfAbsent(topic, this::countSends);
        if (observations.isNoop()) {
            return counted;
        }
        Observation observation = startPublish(topic, headers);
        return failure -> {
            counted.ended(failure);
            if (failure != null) {
                observation.error(failure);
            }
            observation.stop();
        };
    }

    private Send countSends(String topic) {
        Counter confirmed = meters.counter("ackord.publisher.sent", "topic", topic);
        Counter failed = meters.counter("ackord.publisher.failed", "topic", topic);
        return failure -> (failure == null ? confirmed : failed).increment();
    }

    private Observation startPublish(String topic, Headers headers) {
        SenderContext<Headers> context =
                new SenderContext<>((carrier, key, value) -> headers.remove(key).add(key, value.getBytes(UTF_8)));
        context.setCarrier(headers);
        return Observation.createNotStarted("ackord.publish", () -> context, observations)
                .contextualName("send " + topic)
                .lowCardinalityKeyValue("messaging.system", "kafka")
                .lowCardinalityKeyValue("messaging.destination.name", topic)
                .start();
    }

    @Override
    public <K, V> SliceHandler<K, V> observe(String group, SliceHandler<K, V> handler) {
        Timer calls = meters.timer("ackord.listener.handler", "group", group);
        return new ObservedHandler<>(group, handler, calls, observations);
    }

    @Override
    public Runnable watch(String group, Supplier<ListenerStats> stats) {
        Tags tags = claimTags(group, stats);
        List<Meter> registered = new ArrayList<>();
        COUNTERS.forEach((name, figure) ->
                registered.add(FunctionCounter.builder(name, stats, source -> (double) figure.applyAsLong(source.get()))
                        .tags(tags)
                        .register(meters)));
        GAUGES.forEach((name, figure) ->
                registered.add(Gauge.builder(name, stats, source -> (double) figure.applyAsLong(source.get()))
                        .tags(tags)
                        .register(meters)));
        return () -> {
            registered.forEach(meters::remove);
            watched.remove(tags);
        };
    }

    /** Members of one group in one process get the lowest free number, so that restarts add no time series. */
    private Tags claimTags(String group, Supplier<ListenerStats> stats) {
        for (int member = 0; ; member++) {
            Tags tags = Tags.of("group", group, "member", Integer.toString(member));
            if (watched.putIfAbsent(tags, stats) == null) {
                return tags;
            }
        }
    }
}
