package dev.ackord.benchmarks;

import dev.ackord.benchmarks.jobs.Measurement;
import dev.ackord.benchmarks.jobs.Spread;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** One workload's verified runs, as Markdown. */
final class Report {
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
        lines.add(format(
                "| Contender | %s | Range | Runs | CPU µs/record | Heap MB | To best peer | To limit |",
                workload.job().scoresLatency() ? "Median µs" : "Records/s"));
        lines.add("|---|--:|--:|--:|--:|--:|--:|--:|");
        runs.keySet().forEach(entry -> lines.add(row(entry)));
        lines.add("");
        ceiling.ifPresent(rate -> lines.add(format("- The limit is %,.0f records/s, by arithmetic.", rate)));
        workload.targets().forEach(target -> lines.add(verdict(target)));
        lines.add("");
        return lines;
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

    private String verdict(Target target) {
        ToDoubleFunction<Measurement> figure =
                target.kind() == Target.Kind.CPU ? Measurement::cpuMicros : Measurement::score;
        Entry baseline = target.baseline();
        String aim = format(
                "%s: %s %.2f times the %s of %s",
                target.subject().name(),
                target.kind() == Target.Kind.RATE ? "at least" : "at most",
                target.bound(),
                target.kind() == Target.Kind.CPU ? "CPU" : target.kind().name().toLowerCase(Locale.ROOT),
                baseline == null ? "the limit" : baseline.name());
        OptionalDouble own = median(target.subject(), figure);
        OptionalDouble other = baseline == null ? ceiling : median(baseline, figure);
        if (own.isEmpty() || other.isEmpty()) {
            return format("- Not measured. %s.", aim);
        }
        double ratio = own.getAsDouble() / other.getAsDouble();
        return format("- %s (%.2f). %s.", target.isMetBy(ratio) ? "Met" : "**Missed**", ratio, aim);
    }

    private OptionalDouble best(Entry.Role role) {
        DoubleStream scores = runs.keySet().stream()
                .filter(entry -> entry.role() == role)
                .mapToDouble(entry -> spread(entry, Measurement::score).median());
        return workload.job().scoresLatency() ? scores.min() : scores.max();
    }

    private OptionalDouble median(Entry entry, ToDoubleFunction<Measurement> figure) {
        return runs.containsKey(entry) ? OptionalDouble.of(spread(entry, figure).median()) : OptionalDouble.empty();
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
    private static String format(String format, Object... arguments) {
        return String.format(Locale.ROOT, format, arguments);
    }
}
