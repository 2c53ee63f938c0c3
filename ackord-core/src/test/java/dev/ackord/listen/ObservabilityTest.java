package dev.ackord.listen;

import static ch.qos.logback.classic.Level.INFO;
import static ch.qos.logback.classic.Level.TRACE;
import static ch.qos.logback.classic.Level.WARN;
import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import brave.Tracing;
import brave.handler.SpanHandler;
import dev.ackord.MicrometerTelemetry;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.search.MeterNotFoundException;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationHandler.FirstMatchingCompositeObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.brave.bridge.BraveCurrentTraceContext;
import io.micrometer.tracing.brave.bridge.BravePropagator;
import io.micrometer.tracing.brave.bridge.BraveTracer;
import io.micrometer.tracing.handler.PropagatingReceiverTracingObservationHandler;
import io.micrometer.tracing.handler.PropagatingSenderTracingObservationHandler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;

class ObservabilityTest extends Scene {
    private final MeterRegistry meters = new SimpleMeterRegistry();

    @Test
    void healthAndTheLogNameARecordThatNeverEndsWhileOtherKeysGoOn() {
        createTopic(1);
        send("b1", "b2", "a1", "c1");
        Gate gate = gate();
        Listener listener = listener()
                .ordering(Ordering.KEY)
                .concurrency(2)
                .stallAfter(Duration.ofSeconds(1))
                .start(record -> {
                    if (record.value().equals("a1")) {
                        gate.pass();
                    }
                    note(record);
                });

        awaitHandled("b1", "b2", "c1");
        eventually(() -> {
            Health health = listener.health();
            assertThat(health.state()).isEqualTo(Health.State.STALLED);
            assertThat(health.oldest()).hasValueSatisfying(oldest -> {
                assertThat(oldest.partition()).isEqualTo(partition(0));
                assertThat(oldest.offset()).isEqualTo(2);
                assertThat(oldest.reason()).isEqualTo(Health.Reason.RUNNING);
                assertThat(oldest.age()).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
            });
            assertThat(logs.about(WARN, topic)).anyMatch(line -> line.contains(topic + "-0@2"));
        });

        gate.open();
        awaitCommitted(4);
        eventually(() -> assertThat(listener.health().isHealthy()).isTrue());
        eventually(() -> assertThat(listener.health().oldest()).isEmpty());
    }

    @Test
    void aHealthyListenerLogsAlmostNothing() {
        createTopic(3);
        sendEvents(600, 30, 3);

        try (Listener listener = listener().start(this::note)) {
            awaitAllCommitted();
            assertThat(listener.health().isHealthy()).isTrue();
        }

        assertThat(logs.about(INFO, topic, group)).hasSizeLessThanOrEqualTo(4);
        assertThat(logs.about(WARN, topic, group)).isEmpty();
    }

    @Test
    void noPayloadIsLoggedEvenIfTheFailureQuotesIt() {
        createTopic(1);
        String secret = "4111-" + topic + "-card";
        send(List.of(record(0, secret, secret)));

        listener().start(record -> Integer.parseInt(record.value()));

        awaitCommitted(1);
        eventually(() -> assertThat(logs.about(WARN, topic)).anyMatch(line -> line.contains("NumberFormatException")));
        assertThat(logs.about(TRACE, secret)).isEmpty();
    }

    @Test
    void theLogContextNamesTheRecordInHand() {
        createTopic(2);
        send(List.of(record(1, "a", "first"), record(1, "a", "second")));
        List<Map<String, String>> contexts = new CopyOnWriteArrayList<>();

        listener().start(record -> contexts.add(MDC.getCopyOfContextMap()));

        awaitAllCommitted();
        assertThat(contexts).hasSize(2);
        for (int offset = 0; offset < 2; offset++) {
            assertThat(contexts.get(offset))
                    .containsEntry("kafka.topic", topic)
                    .containsEntry("kafka.partition", "1")
                    .containsEntry("kafka.offset", Integer.toString(offset));
        }
    }

    @Test
    void metersFollowTheListenerAndLeaveWithIt() {
        createTopic(1);
        connect(cluster.clientSettings(), new MicrometerTelemetry(meters));
        try (var publisher = ackord().publisher(new StringSerializer(), new StringSerializer())) {
            List.of("good", "poison", "held", "last")
                    .forEach(value ->
                            publisher.send(new ProducerRecord<>(topic, value)).join());
        }
        Gate gate = gate();
        Listener listener = listener().start(record -> {
            if (record.value().equals("poison")) {
                throw new IllegalStateException("poison");
            } else if (record.value().equals("held")) {
                gate.pass();
            }
        });

        await().ignoreException(MeterNotFoundException.class).untilAsserted(() -> {
            assertThat(counter("dead.letters")).isEqualTo(1);
            assertThat(gauge("lag")).isEqualTo(2);
            assertThat(gauge("buffered.bytes")).isGreaterThanOrEqualTo(8);
        });
        gate.open();
        eventually(() -> {
            assertThat(counter("handled")).isEqualTo(3);
            assertThat(counter("retries")).isEqualTo(2);
            assertThat(counter("commits")).isPositive();
            assertThat(List.of(gauge("lag"), gauge("buffered.records"), gauge("buffered.bytes")))
                    .containsOnly(0.0);
            assertThat(meters.get("ackord.listener.handler").timer().count()).isEqualTo(6);
            assertThat(meters.get("ackord.publisher.sent")
                            .tag("topic", topic)
                            .counter()
                            .count())
                    .isEqualTo(4);
        });

        listener.close();
        assertThat(meters.find("ackord.listener.lag").meters()).isEmpty();
    }

    private double counter(String name) {
        return meters.get("ackord.listener." + name)
                .tag("group", group)
                .functionCounter()
                .count();
    }

    private double gauge(String name) {
        return meters.get("ackord.listener." + name).tag("group", group).gauge().value();
    }

    @Test
    void eachRecordsTraceFollowsItFromThePublisherToItsWorker() {
        createTopic(1);
        Tracing brave = closing(
                Tracing.newBuilder().addSpanHandler(new SpanHandler() {}).build());
        Tracer tracer = new BraveTracer(brave.tracer(), new BraveCurrentTraceContext(brave.currentTraceContext()));
        ObservationRegistry observations = ObservationRegistry.create();
        observations
                .observationConfig()
                .observationHandler(new FirstMatchingCompositeObservationHandler(
                        new PropagatingSenderTracingObservationHandler<>(tracer, new BravePropagator(brave)),
                        new PropagatingReceiverTracingObservationHandler<>(tracer, new BravePropagator(brave))));
        var publisher = connect(cluster.clientSettings(), new MicrometerTelemetry(meters, observations))
                .publisher(new StringSerializer(), new StringSerializer());
        List<String> traces = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Span request = tracer.nextSpan().start();
            try (Tracer.SpanInScope unused = tracer.withSpan(request)) {
                publisher.send(new ProducerRecord<>(topic, "value")).join();
            }
            traces.add(request.context().traceId());
        }

        listener().start(record -> handled.add(tracer.currentSpan().context().traceId()));

        awaitCommitted(3);
        assertThat(handled).doesNotHaveDuplicates().isEqualTo(traces);
    }
}
