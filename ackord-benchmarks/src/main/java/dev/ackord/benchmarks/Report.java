package dev.ackord.benchmarks;

import dev.ackord.benchmarks.jobs.Measurement;
import dev.ackord.benchmarks.jobs.Spread;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** One workload's verified runs, as Markdown. */
final class Report {
    static final String RULE = "|---|--:|--:|--:|--:|--:|--:|--:|";

    private final Workload workload;
    private final OptionalDouble ceiling;
    private final Map<Entry, List<Measurement>> runs = new LinkedHashMap<>();

    Report(Workload workload, OptionalDouble ceiling) {
        this.workload = workload;
        this.ceiling = ceiling;
    }

    void add(Entry entry, Measurement run) {
        runs.computeIfAbsent(entry, first -> new ArrayList<>()).add(run);
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(format("### %s: %s%n", workload.id(), workload.title()));
        lines.add(header(workload.job().scoresLatency() ? "Median µs" : "Records/s"));
        lines.add(RULE);
        lines.addAll(rows());
        lines.add("");
        ceiling.ifPresent(rate -> lines.add(format("- The limit is %,.0f records/s, by arithmetic.", rate)));
        workload.targets().forEach(target -> lines.add(sentence(target)));
        lines.add("");
        return lines;
    }

    String id() {
        return workload.id();
    }

    static String header(String score) {
        return "| Contender | " + score + " | Range | Runs | CPU µs/record | Heap MB | To best peer | To limit |";
    }

    List<String> rows() {
        return runs.keySet().stream().map(this::row).toList();
    }

    /** Of the targets that were measured. */
    List<Verdict> verdicts() {
        return workload.targets().stream()
                .flatMap(target -> verdict(target).stream())
                .toList();
    }

    private String row(Entry entry) {
        Spread score = spread(entry, Measurement::score);
        return format(
                "| %s | %,.0f | %,.0f to %,.0f | %d | %.1f | %.0f | %s | %s |",
                entry.name(),
                score.median(),
                score.least(),
                score.most(),
                runsOf(entry).size(),
                spread(entry, Measurement::cpuMicros).median(),
                spread(entry, Measurement::heapMegabytes).most(),
                ratio(score.median(), best(Entry.Role.PEER)),
                ratio(score.median(), ceiling.isPresent() ? ceiling : best(Entry.Role.LIMIT)));
    }

    private String sentence(Target target) {
        return format(
                "- %s. %s: %s %.2f times the %s of %s.",
                verdict(target)
                        .map(verdict -> format("%s (%.2f)", verdict.isMet() ? "Met" : "**Missed**", verdict.ratio()))
                        .orElse("Not measured"),
                target.subject().name(),
                target.kind() == Target.Kind.RATE ? "at least" : "at most",
                target.bound(),
                target.kind().noun(),
                target.baselineName());
    }

    private Optional<Verdict> verdict(Target target) {
        ToDoubleFunction<Measurement> figure =
                target.kind() == Target.Kind.CPU ? Measurement::cpuMicros : Measurement::score;
        Entry baseline = target.baseline();
        if (!runs.containsKey(target.subject())
                || (baseline == null ? ceiling.isEmpty() : !runs.containsKey(baseline))) {
            return Optional.empty();
        }
        Spread other = baseline == null ? Spread.of(ceiling.getAsDouble()) : spread(baseline, figure);
        return Optional.of(new Verdict(workload, target, spread(target.subject(), figure), other));
    }

    private OptionalDouble best(Entry.Role role) {
        DoubleStream scores = runs.keySet().stream()
                .filter(entry -> entry.role() == role)
                .mapToDouble(entry -> spread(entry, Measurement::score).median());
        return workload.job().scoresLatency() ? scores.min() : scores.max();
    }

    private Spread spread(Entry entry, ToDoubleFunction<Measurement> figure) {
        return Spread.of(runsOf(entry).stream().mapToDouble(figure).toArray());
    }

    private List<Measurement> runsOf(Entry entry) {
        return runs.getOrDefault(entry, List.of());
    }

    private static String ratio(double score, OptionalDouble baseline) {
        return baseline.isPresent() ? format("%.2f", score / baseline.getAsDouble()) : "";
    }

    @SuppressWarnings("AnnotateFormatMethod") // Not worth a dependency.
    static String format(String format, Object... arguments) {
        return String.format(Locale.ROOT, format, arguments);
    }
}
