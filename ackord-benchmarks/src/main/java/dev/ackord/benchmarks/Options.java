package dev.ackord.benchmarks;

import dev.ackord.benchmarks.jobs.Backlog;
import dev.ackord.benchmarks.jobs.Shape;
import dev.ackord.benchmarks.jobs.Site;
import dev.ackord.benchmarks.jobs.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command's arguments, and the sizes that follow from them. */
final class Options {
    private static final String COMMANDS = "commands";

    private static final long LARGEST_INPUT_BYTES = 4L << 30;

    /** A record's key, event id and framing. */
    private static final int OVERHEAD_BYTES = 64;

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "WORKLOAD", description = "Workloads, such as W1 W4b. All of them if none is named.")
    private @Nullable List<String> ids;

    @Option(names = "--only", paramLabel = "REGEX", description = "Runs the contenders whose names contain a match.")
    private Pattern only = Pattern.compile(".*");

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each contender.")
    int runs = 3;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "Untimed work at the start of each run. Many workloads take only a share.")
    double warmUpSeconds = 15;

    @Option(names = "--measure", paramLabel = "SECONDS", description = "About how long each run is timed.")
    double measureSeconds = 5;

    @Option(names = "--partitions", paramLabel = "N", description = "Partitions of each topic.")
    private int partitions = 6;

    @Option(names = "--value-bytes", paramLabel = "N", description = "Size of each value.")
    private int valueBytes = 200;

    @Option(names = "--keys", paramLabel = "N", description = "Distinct keys.")
    private int keys = 10_000;

    @Option(names = "--distribution", paramLabel = "NAME", description = "Of keys: ${COMPLETION-CANDIDATES}.")
    private Shape.Distribution distribution = Shape.Distribution.UNIFORM;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Decides the input. A fresh one by default.",
            showDefaultValue = Visibility.NEVER)
    private int seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Option(
            names = "--jdk17",
            paramLabel = "FOLDER",
            description = "The home of JDK 17, for the workloads that name it.")
    @Nullable
    Path jdk17;

    @Option(
            names = "--page",
            paramLabel = "FILE",
            description = "Writes the results into this Markdown file, and a chart beside it, as each workload ends.")
    @Nullable
    Path page;

    @Option(
            names = "--jvm-option",
            paramLabel = "OPTION",
            description = "Given to each run's JVM, as in --jvm-option=-XX:+UseZGC.",
            showDefaultValue = Visibility.NEVER)
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--profile", paramLabel = "FOLDER", description = "Writes a JFR recording of each run there.")
    private @Nullable Path profiles;

    @Option(names = "--help", usageHelp = true, description = "Prints this help.")
    boolean help;

    void check() {
        require(runs > 0 && warmUpSeconds > 0 && measureSeconds > 0, "--runs, --warm-up and --measure must be above 0");
        require(partitions > 0 && keys > 0, "--partitions and --keys must be above 0");
        require(
                valueBytes >= Shape.SMALLEST_VALUE && valueBytes <= Shape.LARGEST_VALUE,
                "--value-bytes must be from " + Shape.SMALLEST_VALUE + " to " + Shape.LARGEST_VALUE);
        require(jdk17 == null || Files.isExecutable(launcher(jdk17)), "--jdk17 must name a folder that has bin/java");
        require(
                page == null
                        || (!Files.isDirectory(page)
                                && Files.isDirectory(page.toAbsolutePath().resolveSibling("."))),
                "--page must name a file in a folder that exists");
        List<String> known = Stream.concat(Workloads.all().stream().map(Workload::id), Stream.of(COMMANDS))
                .toList();
        require(ids == null || known.containsAll(ids), "The workloads are " + String.join(", ", known));
        require(!workloads().isEmpty() || timesCommands(), "--only matches no contender of these workloads");
    }

    String conditions() {
        return Report.format(
                "JDK %s, %d cores, seed %d. Runs of each contender: %d, with up to %s s of warm-up and about %s s measured.",
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                seed,
                runs,
                warmUpSeconds,
                measureSeconds);
    }

    /** The commands have no contenders to choose among, so {@code --only} leaves them out unless they are named. */
    boolean timesCommands() {
        return ids == null ? only.pattern().equals(".*") : ids.contains(COMMANDS);
    }

    List<Workload> workloads() {
        return Workloads.all().stream()
                .filter(workload -> (ids == null || ids.contains(workload.id()))
                        && !entries(workload).isEmpty())
                .toList();
    }

    List<Entry> entries(Workload workload) {
        return workload.entries().stream()
                .filter(entry -> only.matcher(entry.name()).find())
                .toList();
    }

    /** Workloads that share a backlog make it as long as the hungriest of them needs. */
    Stage stage(Workload workload, Site site) {
        List<Workload> sharers = workloads().stream()
                .filter(other -> shareBacklog(workload, other))
                .toList();
        int size = sharers.stream().mapToInt(this::records).max().orElseThrow();
        return new Stage(
                site,
                new Backlog(shape(workload), size, sharers.size() > 1),
                records(workload),
                duration(warmUpSeconds * workload.warmUpShare()),
                duration(measureSeconds));
    }

    boolean shareBacklog(Workload one, Workload other) {
        return shape(one).equals(shape(other)) && one.layout() == other.layout();
    }

    /** The start of a run's command line. */
    List<String> java(Workload workload, String label) throws IOException {
        Path home = workload.needsJdk17() && jdk17 != null ? jdk17 : Path.of(System.getProperty("java.home"));
        List<String> java = new ArrayList<>(List.of(launcher(home).toString()));
        java.addAll(jvmOptions);
        if (profiles != null) {
            Path file = Files.createDirectories(profiles).resolve(label.replaceAll("\\W+", "-") + ".jfr");
            java.add("-XX:StartFlightRecording=settings=profile,filename=" + file.toAbsolutePath());
        }
        return java;
    }

    private static Path launcher(Path home) {
        return home.resolve("bin/java");
    }

    private Shape shape(Workload workload) {
        return workload.input(new Shape(partitions, valueBytes, keys, distribution, false, seed));
    }

    private int records(Workload workload) {
        long affordable = LARGEST_INPUT_BYTES / (shape(workload).valueBytes() + OVERHEAD_BYTES);
        return (int) Math.min(affordable, (long) Math.ceil(workload.topRate() * measureSeconds));
    }

    private static Duration duration(double seconds) {
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ParameterException(command.commandLine(), otherwise);
        }
    }
}
