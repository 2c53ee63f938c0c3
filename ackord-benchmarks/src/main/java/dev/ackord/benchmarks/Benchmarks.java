package dev.ackord.benchmarks;

import dev.ackord.benchmarks.jobs.Measurement;
import dev.ackord.benchmarks.jobs.Stage;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.database.DatabaseKind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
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

    private boolean brokerIsWarm;
    private int voidRuns;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        options.check();
        System.out.printf(
                Locale.ROOT,
                "JDK %s, %d cores, %s s of warm-up and about %s s measured in each run.%n%n",
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                options.warmUpSeconds,
                options.measureSeconds);
        try (KafkaCluster cluster = KafkaCluster.builder().fullSpeed().start();
                Databases databases = new Databases()) {
            for (Workload workload : options.workloads()) {
                Optional<DatabaseKind> database = workload.job().database();
                if (database.isPresent() && !database.get().isInstalled()) {
                    System.out.printf(
                            "%s was not run: %s%n%n",
                            workload.id(), database.get().missingMessage());
                    continue;
                }
                String jdbcUrl = database.map(databases::create).orElse(null);
                try (Stage stage = options.stage(workload, cluster.bootstrapServers(), jdbcUrl)) {
                    compare(workload, stage).lines().forEach(System.out::println);
                }
            }
        }
        return voidRuns == 0 ? 0 : 1;
    }

    /** Contenders take turns, so that a drift in the machine's speed touches them all. */
    private Report compare(Workload workload, Stage stage) throws Exception {
        workload.job().prepare(stage);
        for (Entry entry : options.entries(workload)) {
            entry.contender().prepare(stage);
        }
        if (!brokerIsWarm) {
            // A broker that has yet to compile its code halves a contender's rate, so one run is thrown away.
            Run.inFreshJvm(workload, options.entries(workload).get(0), stage, List.of());
            brokerIsWarm = true;
        }
        Report report = new Report(workload, workload.job().ceiling(stage));
        for (int round = 1; round <= options.runs; round++) {
            for (Entry entry : options.entries(workload)) {
                String label = workload.id() + " " + entry.name() + " " + round;
                Optional<Measurement> run = Run.inFreshJvm(workload, entry, stage, options.jvmOptions(label));
                System.err.println(label + ": "
                        + run.map(figures -> Long.toString(Math.round(figures.score())))
                                .orElse("void"));
                run.ifPresentOrElse(figures -> report.add(entry, figures), () -> voidRuns++);
            }
        }
        return report;
    }
}
