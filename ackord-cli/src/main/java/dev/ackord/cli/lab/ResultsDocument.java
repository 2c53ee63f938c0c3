package dev.ackord.cli.lab;

import dev.ackord.lab.Measure;
import dev.ackord.lab.RunResult;
import dev.ackord.lab.ScenarioResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.text.CaseUtils;

/** What {@code --json} prints. */
record ResultsDocument(List<ScenarioEntry> scenarios, boolean asExpected) {
    record ScenarioEntry(String name, String shows, String difference, List<Map<String, Object>> runs) {}

    static ResultsDocument of(List<ScenarioResult> results) {
        return new ResultsDocument(
                results.stream().map(ResultsDocument::entry).toList(),
                results.stream().allMatch(ScenarioResult::asExpected));
    }

    private static ScenarioEntry entry(ScenarioResult result) {
        var scenario = result.scenario();
        return new ScenarioEntry(
                scenario.name(),
                scenario.shows(),
                scenario.difference(),
                result.runs().stream().map(ResultsDocument::entry).toList());
    }

    private static Map<String, Object> entry(RunResult run) {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("label", run.setup().label());
        entry.put("kind", run.setup().kind().toString());
        entry.put("settings", run.setup().settings());
        for (Measure measure : Measure.values()) {
            if (measure.isFromLedger() || run.counts().containsKey(measure)) {
                entry.put(CaseUtils.toCamelCase(measure.name(), false, '_'), run.count(measure));
            }
        }
        entry.put("asExpected", run.asExpected());
        entry.put("outcome", run.outcome());
        if (run.error() != null) {
            entry.put("error", run.error());
        }
        entry.put("seconds", run.millis() / 1000.0);
        return entry;
    }
}
