package dev.ackord.lab.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.lab.Event;
import dev.ackord.lab.Measure;
import dev.ackord.lab.RunResult;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.ScenarioResult;
import dev.ackord.lab.Trace;
import dev.ackord.lab.scenarios.Scenarios;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HtmlReportTest {
    private static final String HOSTILE = "'\"><script>%s</script>";

    private final Scenario scenario = Scenarios.named("acks-1").orElseThrow();
    private final RunResult run = new RunResult(
            scenario.custom(Map.of("producer.client.id", HOSTILE)),
            Map.of(Measure.ACKNOWLEDGED, 2, Measure.LOST, 1, Measure.DUPLICATED, 1),
            List.of(
                    new Event(0, Event.Kind.LEADER, "3"),
                    new Event(0, Event.Kind.ISR, "[1, 3]"),
                    new Event(5, Event.Kind.FAULT, HOSTILE),
                    new Event(9, Event.Kind.COMMIT, "77")),
            List.of(
                    new Trace("1", 1, List.of(), Trace.Fate.LOST),
                    new Trace("2", 2, List.of(3L, 8L), Trace.Fate.DUPLICATED)),
            10,
            null);
    private final String page = HtmlReport.render(List.of(new ScenarioResult(scenario, List.of(run))));

    @Test
    void drawsWhatWasRecorded() {
        assertThat(page)
                .contains("broker 3", "[1, 3]", "offset 77", "1 sent: lost", "1 handled: duplicated", "Record 1: lost")
                .contains(scenario.difference());
    }

    @Test
    void aUsersTextStaysText() {
        assertThat(page).doesNotContain("<script").contains("&apos;&quot;&gt;&lt;script&gt;%s");
    }

    @Test
    void needsNoOtherFile() {
        assertThat(page).doesNotContain("src=", "<link", "url(", "@import");
    }
}
