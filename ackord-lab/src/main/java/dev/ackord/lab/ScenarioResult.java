package dev.ackord.lab;

import java.util.List;

/** The runs of one scenario, in the order in which they were played. */
public record ScenarioResult(Scenario scenario, List<RunResult> runs) {
    public boolean asExpected() {
        return runs.stream().allMatch(RunResult::asExpected);
    }
}
