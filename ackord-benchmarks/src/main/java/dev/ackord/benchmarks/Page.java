package dev.ackord.benchmarks;

import static dev.ackord.benchmarks.Report.format;

import dev.ackord.benchmarks.jobs.Spread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The results so far, as a section of a Markdown page, and a chart beside that page. */
final class Page {
    private static final String START = "<!-- results:start -->";
    private static final String END = "<!-- results:end -->";

    private final String conditions;
    private final List<Report> reports = new ArrayList<>();

    Page(String conditions) {
        this.conditions = conditions;
    }

    void add(Report report) {
        reports.add(report);
    }

    /** Replaces the marked section of the file, or adds one at its end. The rest of the file stays as it is. */
    void writeTo(Path file) throws IOException {
        String chart = String.valueOf(file.getFileName()).replaceFirst("\\.md$", "") + ".svg";
        List<Verdict> verdicts =
                reports.stream().flatMap(report -> report.verdicts().stream()).toList();
        String section = START + "\n" + String.join("\n", lines(verdicts, chart)) + "\n" + END;
        String old = Files.exists(file) ? Files.readString(file) : "";
        int start = old.indexOf(START);
        int end = old.indexOf(END, start);
        Files.writeString(
                file,
                start < 0 || end < 0
                        ? old + section + "\n"
                        : old.substring(0, start) + section + old.substring(end + END.length()));
        Files.writeString(file.resolveSibling(chart), Chart.of(verdicts));
    }

    private List<String> lines(List<Verdict> verdicts, String chart) {
        List<String> lines = new ArrayList<>();
        long met = verdicts.stream().filter(Verdict::isMet).count();
        lines.add(format(
                "%s Ackord met %d of %d measured targets. Misses are in bold.\n", conditions, met, verdicts.size()));
        lines.add(format("![Ackord's ratio to each baseline](%s)\n", chart));
        lines.add("| | Workload | Contender | Per second | Baseline | Per second | Ratio | Target |");
        lines.add("|---|---|---|--:|---|--:|--:|--:|");
        verdicts.forEach(verdict -> lines.add(row(verdict)));
        lines.add("\n<details>\n<summary>Every contender, with its range, CPU and heap</summary>\n");
        lines.add("| Workload " + Report.header("Per second, or median µs"));
        lines.add("|---" + Report.RULE);
        reports.forEach(report -> report.rows().forEach(row -> lines.add("| " + report.id() + " " + row)));
        lines.add("\n</details>");
        return lines;
    }

    private static String row(Verdict verdict) {
        Target target = verdict.target();
        return format(
                "| %s | %s | %s | %s | %s | %s | %s | %s %.2f |",
                verdict.workload().id(),
                verdict.workload().title(),
                target.subject().name(),
                figure(target, verdict.own()),
                target.baselineName(),
                figure(target, verdict.other()),
                format(verdict.isMet() ? "%.2f" : "**%.2f**", verdict.ratio()),
                target.kind() == Target.Kind.RATE ? "≥" : "≤",
                target.bound());
    }

    private static String figure(Target target, Spread spread) {
        return switch (target.kind()) {
            case RATE -> format("%,.0f", spread.median());
            case LATENCY -> format("latency %,.0f µs", spread.median());
            case CPU -> format("CPU %.1f µs", spread.median());
        };
    }
}
