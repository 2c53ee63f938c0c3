package dev.ackord.cli.lab;

import dev.ackord.cli.common.Table;
import dev.ackord.cli.common.Text;
import dev.ackord.lab.Measure;
import dev.ackord.lab.RunResult;
import dev.ackord.lab.ScenarioResult;
import dev.ackord.lab.Setup;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;

/** The runs of each scenario, side by side. */
final class Summary {
    private static final List<Measure> ALWAYS_SHOWN =
            List.of(Measure.ACKNOWLEDGED, Measure.FAILED, Measure.LOST, Measure.DUPLICATED, Measure.REORDERED);

    private Summary() {}

    static void print(List<ScenarioResult> results, PrintWriter out) {
        for (ScenarioResult result : results) {
            List<Measure> measures = Stream.of(Measure.values())
                    .filter(measure -> ALWAYS_SHOWN.contains(measure)
                            || (measure != Measure.UNKNOWN
                                    && result.runs().stream().anyMatch(run -> run.count(measure) > 0)))
                    .toList();
            var table =
                    new Table(row(result.scenario().name(), measures.stream().map(Measure::words), "")
                            .toArray(String[]::new));
            for (RunResult run : result.runs()) {
                Stream<Object> counts =
                        measures.stream().map(measure -> run.error() == null ? run.count(measure) : "-");
                table.row(Summary.<Object>row(
                                "  " + run.setup().kind() + ": " + run.setup().label(), counts, verdict(run))
                        .toArray());
            }
            out.println();
            table.print(out);
            out.println("  What makes the difference: " + result.scenario().difference() + ".");
        }
        List<String> unexpected = results.stream()
                .filter(result -> !result.asExpected())
                .map(result -> result.scenario().name())
                .toList();
        out.println();
        out.println(
                unexpected.isEmpty()
                        ? Text.count(results.size(), "scenario") + " played, and every run was as expected."
                        : "Not as expected, or not safe: " + String.join(", ", unexpected) + ".");
    }

    private static <T> Stream<T> row(T first, Stream<T> middle, T last) {
        return Stream.concat(Stream.concat(Stream.of(first), middle), Stream.of(last));
    }

    private static String verdict(RunResult run) {
        if (run.error() != null) {
            return "ERROR: " + run.error();
        }
        if (run.setup().kind() != Setup.Kind.CUSTOM) {
            return run.asExpected() ? "as expected" : "NOT AS EXPECTED: " + run.surprise();
        }
        if (run.count(Measure.ACKNOWLEDGED) == 0) {
            return "PROVES NOTHING: nothing was acknowledged";
        }
        if (!run.asExpected()) {
            return "NOT SAFE";
        }
        return run.isHarmless() ? "held against this fault" : "still " + run.outcome();
    }
}
