package dev.ackord.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.kafka.listener.ContainerProperties.AckMode;
import org.springframework.kafka.support.KafkaHeaders;

/** The same listeners meet the same records on Spring's container and on Ackord's, and must fare the same. */
@Execution(ExecutionMode.CONCURRENT)
class DifferentialTest {
    private record Outcome(List<String> deliveries, long committed, List<Map<String, String>> deadLetters) {
        List<String> deadValues() {
            return deadLetters.stream().map(letter -> letter.get("value")).toList();
        }
    }

    /** @param committed the offset that the running application must come to commit */
    private record Scenario(boolean batch, AckMode mode, String values, long committed, UnaryOperator<App> setUp) {
        Outcome runOn(Engine engine) {
            try (Scene scene = new Scene()) {
                String[] records = values.split(" ", -1);
                scene.send(records);
                App app = scene.app(Scripted.of(batch, mode, scene.seen))
                        .set("ackord.enabled", engine == Engine.ACKORD)
                        .set("spring.kafka.listener.ack-mode", mode)
                        .set("spring.kafka.listener.ack-time", "100ms")
                        .set("spring.kafka.listener.ack-count", 2);
                setUp.apply(app).startOn(engine);
                Scene.await()
                        .until(() -> scene.seen.stream().anyMatch(seen -> seen.endsWith(records[records.length - 1])));
                scene.awaitCommitted(committed);
                app.close();
                return new Outcome(
                        scene.seen,
                        scene.committed(),
                        scene.deadLetters().stream()
                                .map(letter -> describe(letter, scene))
                                .toList());
            }
        }

        Outcome compare() {
            Outcome springs = runOn(Engine.SPRING);
            assertThat(runOn(Engine.ACKORD)).isEqualTo(springs);
            return springs;
        }
    }

    @ParameterizedTest
    @EnumSource(AckMode.class)
    void aRecordListenerWithItsOwnErrorHandler(AckMode mode) {
        Outcome outcome =
                new Scenario(false, mode, "a flaky poison skip fatal nack z", 7, App::withErrorHandler).compare();

        assertThat(outcome.deliveries).startsWith("a", "flaky", "flaky", "poison", "poison", "poison", "skip", "fatal");
        assertThat(Collections.frequency(outcome.deliveries, "nack")).isEqualTo(isManualMode(mode) ? 2 : 1);
        assertThat(outcome.deadValues()).containsExactly("poison", "fatal");
    }

    @ParameterizedTest
    @EnumSource(value = AckMode.class, names = "RECORD", mode = EnumSource.Mode.EXCLUDE)
    void aBatchListenerThatNamesTheRecordThatFails(AckMode mode) {
        Outcome outcome =
                new Scenario(true, mode, "a flaky b poison fatal c nack z", 8, App::withErrorHandler).compare();

        assertThat(outcome.deliveries).startsWith("a flaky b poison fatal c nack z", "flaky b poison fatal c nack z");
        assertThat(outcome.deliveries).endsWith(isManualMode(mode) ? "nack z" : "c nack z");
        assertThat(outcome.deadValues()).containsExactly("poison", "fatal");
    }

    @ParameterizedTest
    @EnumSource(
            value = AckMode.class,
            names = {"BATCH", "MANUAL", "MANUAL_IMMEDIATE"})
    void aBatchListenerThatNamesNone(AckMode mode) {
        Outcome outcome = new Scenario(true, mode, "a unnamed-poison z", 3, App::withErrorHandler).compare();

        assertThat(outcome.deliveries).hasSize(3);
        assertThat(outcome.deadValues()).containsExactly("a", "unnamed-poison", "z");
    }

    @Test
    void aBatchThatSucceedsWhenItIsRetried() {
        Outcome outcome = new Scenario(true, AckMode.MANUAL, "a unnamed-flaky z", 3, App::withErrorHandler).compare();

        assertThat(outcome.deliveries).hasSize(2);
        assertThat(outcome.deadLetters).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anErrorHandlerThatDoesNotSeek(boolean batch) {
        UnaryOperator<App> setUp = app -> app.withErrorHandler(handler -> handler.setSeekAfterError(false));

        Outcome outcome = new Scenario(batch, AckMode.BATCH, "a flaky poison z", 4, setUp).compare();

        assertThat(outcome.deadValues()).containsExactly("poison");
    }

    @ParameterizedTest
    @EnumSource(
            value = AckMode.class,
            names = {"MANUAL", "MANUAL_IMMEDIATE"})
    void anAcknowledgementCoversTheRecordsBeforeItAndNoneAfter(AckMode mode) {
        Outcome outcome = new Scenario(false, mode, "skip-1 a skip-2 skip-3", 2, app -> app).compare();

        assertThat(outcome.committed).isEqualTo(2);
    }

    @Test
    void aPartialAcknowledgementCommitsPartOfTheBatch() {
        Outcome outcome = new Scenario(true, AckMode.MANUAL_IMMEDIATE, "a partial z", 2, app -> app).compare();

        assertThat(outcome.committed).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"MANUAL, false, 2", "MANUAL_IMMEDIATE, false, 1", "MANUAL_IMMEDIATE, true, 2"})
    void aRecoveredRecordIsCommittedWhenSpringCommitsIt(AckMode mode, boolean commitRecovered, long committed) {
        UnaryOperator<App> setUp = app -> app.withErrorHandler(handler -> handler.setCommitRecovered(commitRecovered));

        Outcome outcome = new Scenario(false, mode, "a poison skip", committed, setUp).compare();

        assertThat(outcome.committed).isEqualTo(committed);
    }

    @ParameterizedTest
    @EnumSource(
            value = AckMode.class,
            names = {"MANUAL", "MANUAL_IMMEDIATE"})
    void aListenerThatAcknowledgesAndThenThrowsIsRetried(AckMode mode) {
        Outcome outcome = new Scenario(false, mode, "acked-flaky z", 2, app -> app).compare();

        assertThat(outcome.deliveries).containsExactly("acked-flaky", "acked-flaky", "z");
    }

    @ParameterizedTest
    @EnumSource(AckMode.class)
    void withNoErrorHandlerOnlyTheDeadLettersDiffer(AckMode mode) {
        var scenario = new Scenario(false, mode, "a flaky poison fatal nack z", 6, app -> app);

        Outcome springs = scenario.runOn(Engine.SPRING);
        Outcome ackords = scenario.runOn(Engine.ACKORD);

        assertThat(ackords.deliveries).isEqualTo(springs.deliveries);
        assertThat(Collections.frequency(ackords.deliveries, "poison")).isEqualTo(10);
        assertThat(ackords.committed).isEqualTo(springs.committed);
        assertThat(springs.deadLetters).isEmpty();
        assertThat(ackords.deadValues()).containsExactly("poison", "fatal");
    }

    @ParameterizedTest
    @EnumSource(value = AckMode.class, names = "RECORD", mode = EnumSource.Mode.EXCLUDE)
    void withNoErrorHandlerABatchLosesOnlyItsGuiltyRecords(AckMode mode) {
        Outcome outcome =
                new Scenario(true, mode, "a poison b unnamed-poison nack z", 6, app -> app).runOn(Engine.ACKORD);

        assertThat(outcome.deadValues()).containsExactly("poison", "unnamed-poison");
    }

    @Test
    void ackordsOwnDeadLettersCarryTheHeadersOfSprings() {
        Map<String, String> springs = new Scenario(false, AckMode.BATCH, "a poison z", 3, App::withErrorHandler)
                .runOn(Engine.SPRING)
                .deadLetters
                .get(0);
        Map<String, String> ackords = new Scenario(false, AckMode.BATCH, "a poison z", 3, app -> app)
                .runOn(Engine.ACKORD)
                .deadLetters
                .get(0);

        // Spring puts its own wrapper in these two, and Ackord what the listener threw.
        springs.put(KafkaHeaders.DLT_EXCEPTION_FQCN, IllegalStateException.class.getName());
        springs.put(KafkaHeaders.DLT_EXCEPTION_MESSAGE, "No poison");
        assertThat(ackords).isEqualTo(springs);
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void aBatchListenerCannotCommitEachRecord(Engine engine) {
        try (Scene scene = new Scene()) {
            App app = scene.app(new Scripted.Batches(scene.seen)).set("spring.kafka.listener.ack-mode", AckMode.RECORD);

            assertThatThrownBy(() -> app.startOn(engine))
                    .rootCause()
                    .hasMessageContaining(engine == Engine.SPRING ? "Cannot use AckMode.RECORD" : "Use AckMode.BATCH");
        }
    }

    private static boolean isManualMode(AckMode mode) {
        return mode == AckMode.MANUAL || mode == AckMode.MANUAL_IMMEDIATE;
    }

    /** Everything about a dead letter, less what must differ between two runs. */
    private static Map<String, String> describe(ConsumerRecord<String, String> letter, Scene scene) {
        Map<String, String> parts = new TreeMap<>(Map.of("key", letter.key(), "value", letter.value()));
        for (Header header : letter.headers()) {
            String text = new String(header.value(), UTF_8);
            parts.merge(
                    header.key(),
                    switch (header.key()) {
                        case KafkaHeaders.DLT_ORIGINAL_TIMESTAMP -> header.value().length + " bytes";
                        case KafkaHeaders.DLT_EXCEPTION_STACKTRACE ->
                            "names the cause: " + text.contains("Exception: No ");
                        default -> text.replace(scene.topic, "TOPIC").replace(scene.group, "GROUP");
                    },
                    (first, second) -> first + ", " + second);
        }
        return parts;
    }
}
