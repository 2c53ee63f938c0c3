package dev.ackord.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.util.Collections;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.core.io.UrlResource;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.kafka.annotation.KafkaListener;

/** Health, metrics and configuration metadata. */
@Execution(ExecutionMode.CONCURRENT)
class OperationsTest {
    static class Stuck {
        final CountDownLatch mayEnd = new CountDownLatch(1);

        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String value) throws InterruptedException {
            if (value.equals("error")) {
                throw new LinkageError("Broken");
            }
            mayEnd.await();
        }
    }

    /** As text, since the two Boot lines have different types for it. */
    private static String health(App app) {
        return String.valueOf(new SpelExpressionParser()
                .parseExpression("health()")
                .getValue(app.context().getBean("ackordHealthIndicator")));
    }

    @Test
    void healthNamesAStuckRecordAndRecovers() {
        try (Scene scene = new Scene()) {
            Stuck listener = new Stuck();
            App app = scene.app(listener)
                    .set("ackord.listener.stall-after", "300ms")
                    .startOn(Engine.ACKORD);
            Scene.await()
                    .untilAsserted(
                            () -> assertThat(health(app)).startsWith("UP").contains("state=RUNNING"));

            scene.send("a");
            Scene.await()
                    .untilAsserted(() -> assertThat(health(app))
                            .startsWith("DOWN")
                            .contains("subject={engine=ACKORD, state=STALLED", "record=" + scene.topic + "-0@0"));

            listener.mayEnd.countDown();
            Scene.await().untilAsserted(() -> assertThat(health(app)).startsWith("UP"));
        }
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void healthSeesAListenerThatHasFailed(Engine engine) {
        try (Scene scene = new Scene()) {
            scene.send("error");

            App app = scene.app(new Stuck()).startOn(engine);

            Scene.await()
                    .untilAsserted(() ->
                            assertThat(health(app)).startsWith("DOWN").contains("engine=" + engine + ", state=FAILED"));
        }
    }

    @Test
    void metricsCountWhatAListenerDid() {
        try (Scene scene = new Scene()) {
            scene.send("a", "fatal", "z");
            var meters = new SimpleMeterRegistry();

            scene.app(new Scripted.Records(scene.seen)).withBean(meters).startOn(Engine.ACKORD);

            scene.awaitCommitted(3);
            assertThat(meters.get("ackord.listener.handled")
                            .tag("group", scene.group)
                            .functionCounter()
                            .count())
                    .isEqualTo(2);
            assertThat(meters.get("ackord.listener.dead.letters")
                            .functionCounter()
                            .count())
                    .isEqualTo(1);
        }
    }

    @Test
    void theMetadataDescribesTheSettings() throws IOException {
        StringBuilder metadata = new StringBuilder();
        for (var file : Collections.list(
                getClass().getClassLoader().getResources("META-INF/spring-configuration-metadata.json"))) {
            if (file.toString().contains("ackord-spring-boot-starter")) {
                metadata.append(new UrlResource(file).getContentAsString(UTF_8));
            }
        }

        assertThat(metadata)
                .contains(
                        "\"ackord.enabled\"", "\"ackord.strict\"", "\"ackord.listeners\"", "\"ackord.inbox.retention\"")
                .contains("\"ackord.listener.ordering\"", "Which records must run one after the other")
                .contains("\"ackord.listener.concurrency\"", "\"management.health.ackord.enabled\"");
    }
}
