package dev.ackord.benchmarks;

import dev.ackord.benchmarks.commands.CommandBenchmarks;
import dev.ackord.benchmarks.jobs.Measurement;
import dev.ackord.benchmarks.jobs.Stage;
import dev.ackord.testkit.database.DatabaseKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Runs the chosen workloads on servers of its own. The report goes to standard output, progress to standard error. */
@Command(
        name = "ackord-benchmarks/run",
        description = "Times Ackord beside its peers. Exits with 1 if a run's result was wrong.",
        showDefaultValues = true,
        sortOptions = false)
public final class Benchmarks implements Callable<Integer> {
    @Mixin
    private Options options;

    private final long startNanos = System.nanoTime();
    private final Set<Servers.Layout> warmLayouts = EnumSet.noneOf(Servers.Layout.class);
    private int failures;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        options.check();
        System.out.printf("%s%n%n", options.conditions());
        Page page = new Page(options.conditions());
        List<Workload> workloads = options.workloads();
        try (Servers servers = new Servers()) {
            for (int done = 0; done < workloads.size(); done++) {
                List<Workload> later = workloads.subList(done + 1, workloads.size());
                attempt(workloads.get(done), later, servers).ifPresent(report -> {
                    report.lines().forEach(System.out::println);
                    page.add(report);
                });
                if (options.page != null) {
                    page.writeTo(options.page);
                }
                servers.keepOnlyFor(later);
            }
        }
        if (options.timesCommands() && !CommandBenchmarks.run(options.runs)) {
            failures++;
        }
        return failures == 0 ? 0 : 1;
    }

    /** A workload that cannot be set up does not keep the others from running. */
    private Optional<Report> attempt(Workload workload, List<Workload> later, Servers servers) {
        Optional<String> obstacle = workload.needsJdk17() && options.jdk17 == null
                ? Optional.of("Name a JDK with --jdk17.")
                : workload.job().database().filter(kind -> !kind.isInstalled()).map(DatabaseKind::missingMessage);
        if (obstacle.isPresent()) {
            System.out.printf("%s was not run. %s%n%n", workload.id(), obstacle.get());
            return Optional.empty();
        }
        try (Stage stage = options.stage(workload, servers.siteOf(workload))) {
            Report report = compare(workload, stage);
            if (later.stream().noneMatch(other -> options.shareBacklog(workload, other))) {
                stage.backlog().discard(stage);
            }
            return Optional.of(report);
        } catch (Exception e) {
            failures++;
            System.out.printf("%s failed: %s%n%n", workload.id(), e);
            return Optional.empty();
        }
    }

    /** Contenders take turns, so that a drift in the machine's speed touches them all. */
    private Report compare(Workload workload, Stage stage) throws Exception {
        List<Entry> entries = options.entries(workload);
        workload.job().prepare(stage);
        for (Entry entry : entries) {
            entry.contender().prepare(stage);
        }
        if (warmLayouts.add(workload.layout())) {
            // A broker that has yet to compile its code halves a contender's rate, so runs are thrown away.
            double warm = seconds() + options.warmUpSeconds;
            while (seconds() < warm) {
                Run.inFreshJvm(workload, entries.get(0), stage, options.java(workload, "warming the broker"));
            }
        }
        progress(workload.id() + " is set up");
        Report report = new Report(workload, workload.job().ceiling(stage));
        for (int round = 1; round <= options.runs; round++) {
            for (Entry entry : entries) {
                String label = workload.id() + " " + entry.name() + " " + round;
                Optional<Measurement> run = Run.inFreshJvm(workload, entry, stage, options.java(workload, label));
                progress(label + ": "
                        + run.map(figures -> Long.toString(Math.round(figures.score())))
                                .orElse("void"));
                run.ifPresentOrElse(figures -> report.add(entry, figures), () -> failures++);
            }
        }
        return report;
    }

    private void progress(String news) {
        System.err.printf(Locale.ROOT, "[%6.1f s] %s%n", seconds(), news);
    }

    private double seconds() {
        return (System.nanoTime() - startNanos) / 1e9;
    }
}
