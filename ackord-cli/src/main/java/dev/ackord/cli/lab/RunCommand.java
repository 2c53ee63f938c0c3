package dev.ackord.cli.lab;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.ExitStatus;
import dev.ackord.cli.common.Output;
import dev.ackord.cli.common.Suggestions;
import dev.ackord.lab.Lab;
import dev.ackord.lab.RunResult;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.ScenarioResult;
import dev.ackord.lab.Setup;
import dev.ackord.lab.report.HtmlReport;
import dev.ackord.lab.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = {
            "Play scenarios on three local brokers, each with its risky and its safe set-ups.",
            "Exits with 1 if one of those is not as expected, or if a run made with --set is not safe."
        })
final class RunCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    Output output;

    @Parameters(paramLabel = "NAME", description = "Scenarios, as 'ackord lab list' names them.")
    List<String> names = new ArrayList<>();

    @Option(names = "--all", description = "Play every scenario.")
    boolean all;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description =
                    "Add a run: the first risky one with this setting changed. KEY begins with producer., consumer. or topic.")
    Map<String, String> changes = new LinkedHashMap<>();

    @Option(names = "--report", paramLabel = "FILE", description = "Write one HTML page with a timeline for each run.")
    @Nullable
    Path report;

    @Override
    public Integer call() throws IOException {
        changes.forEach(CustomSettings::check);
        Map<Scenario, List<Setup>> plan = new LinkedHashMap<>();
        chosenScenarios().forEach(scenario -> plan.put(scenario, setupsOf(scenario)));
        checkReportIsWritable();

        // The faults make Ackord warn, and the story tells the same. Under --verbose the level is another, and stays.
        System.getProperties().replace("org.slf4j.simpleLogger.log.dev.ackord", "warn", "off");
        // Under --json, standard output is kept for the document.
        var narrator = new Narrator(
                output.isJson()
                        ? spec.commandLine().getErr()
                        : spec.commandLine().getOut());
        output.progress("Starting three Kafka brokers...");
        List<ScenarioResult> results = new ArrayList<>();
        try (var lab = new Lab()) {
            plan.forEach((scenario, setups) -> results.add(play(lab, scenario, setups, narrator)));
        }

        output.print(ResultsDocument.of(results), out -> Summary.print(results, out));
        if (report != null) {
            Files.writeString(report, HtmlReport.render(results));
            output.progress("Wrote " + report);
        }
        return results.stream().allMatch(ScenarioResult::asExpected) ? ExitStatus.OK : ExitStatus.FINDING;
    }

    private static ScenarioResult play(Lab lab, Scenario scenario, List<Setup> setups, Narrator narrator) {
        narrator.begin(scenario);
        List<RunResult> runs = new ArrayList<>();
        for (Setup setup : setups) {
            narrator.begin(setup);
            RunResult run = lab.play(setup, narrator::tell);
            narrator.end(run);
            runs.add(run);
        }
        return new ScenarioResult(scenario, runs);
    }

    private List<Scenario> chosenScenarios() {
        if (all == !names.isEmpty()) {
            throw CliException.badInput("Give either scenario names or --all. 'ackord lab list' shows the names.");
        }
        return all
                ? Scenarios.ALL
                : names.stream().map(RunCommand::scenarioNamed).toList();
    }

    private static Scenario scenarioNamed(String name) {
        List<String> known = Scenarios.ALL.stream().map(Scenario::name).toList();
        return Scenarios.named(name)
                .orElseThrow(() -> CliException.badInput("There is no scenario '" + name + "'."
                        + Suggestions.closest(name, known) + " 'ackord lab list' shows them all."));
    }

    private List<Setup> setupsOf(Scenario scenario) {
        List<Setup> setups = new ArrayList<>(scenario.setups());
        if (!changes.isEmpty()) {
            setups.add(scenario.custom(changes));
        }
        return setups;
    }

    /** Minutes of results must not be lost to a mistyped folder. */
    private void checkReportIsWritable() {
        if (report == null) {
            return;
        }
        Path folder = report.toAbsolutePath().getParent();
        boolean writable = Files.exists(report)
                ? Files.isWritable(report) && !Files.isDirectory(report)
                : folder != null && Files.isDirectory(folder) && Files.isWritable(folder);
        if (!writable) {
            throw CliException.badInput(
                    "Cannot write the report to " + report + ". Name a file in a folder that exists and is writable.");
        }
    }
}
