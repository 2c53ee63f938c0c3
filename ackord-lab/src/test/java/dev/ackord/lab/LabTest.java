package dev.ackord.lab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.lab.scenarios.Scenarios;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LabTest {
    static final List<String> QUICK = List.of("acks-0", "lost-ack", "in-flight-reorder", "commit-first");

    @AutoClose
    static final Lab lab = new Lab();

    @ParameterizedTest
    @FieldSource("QUICK")
    void aFewScenariosEndAsExpected(String name) {
        assertEndsAsExpected(scenario(name));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("otherScenarios")
    void allOtherScenariosEndAsExpected(Scenario scenario) {
        assertEndsAsExpected(scenario);
    }

    static Stream<Scenario> otherScenarios() {
        return Scenarios.ALL.stream().filter(scenario -> !QUICK.contains(scenario.name()));
    }

    @Test
    void aCustomRunIsJudgedByWhatItsSettingsDo() {
        RunResult mended = custom("lost-ack", "producer.enable.idempotence", "true");
        RunResult stillRisky = custom("lost-ack", "producer.linger.ms", "1");

        assertThat(mended.asExpected()).isTrue();
        assertThat(stillRisky.asExpected()).isFalse();
        assertThat(stillRisky.traces())
                .filteredOn(trace -> trace.fate() == Trace.Fate.DUPLICATED)
                .extracting(Trace::id)
                .containsExactly("6");
    }

    @Test
    void aRunThatAcknowledgedNothingIsNotSafe() {
        RunResult run = custom("acks-1", "producer.max.request.size", "1");

        assertThat(run.count(Measure.FAILED)).isEqualTo(100);
        assertThat(run.asExpected()).isFalse();
        assertThat(run.outcome()).contains("nothing was acknowledged");
    }

    /** Last, because an error costs the lab its cluster. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aFaultThatDidNotTakeHoldIsAnError() {
        RunResult run = custom("lost-ack", "producer.acks", "0");

        assertThat(run.asExpected()).isFalse();
        assertThat(run.error()).contains("did not take hold");
    }

    private static void assertEndsAsExpected(Scenario scenario) {
        for (Setup setup : scenario.setups()) {
            RunResult run = lab.play(setup, event -> {});
            assertThat(run.asExpected())
                    .as(() -> scenario + ", " + setup.label() + ": " + run.outcome() + " " + run.surprise() + " "
                            + run.events())
                    .isTrue();
        }
    }

    private static RunResult custom(String name, String key, String value) {
        return lab.play(scenario(name).custom(Map.of(key, value)), event -> {});
    }

    private static Scenario scenario(String name) {
        return Scenarios.named(name).orElseThrow();
    }
}
