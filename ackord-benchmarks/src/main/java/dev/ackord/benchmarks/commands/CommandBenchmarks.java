package dev.ackord.benchmarks.commands;

import dev.ackord.benchmarks.jobs.Spread;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.TempFolder;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Times each command on an input and on ten times that input, and Kafka's nearest tool on the larger one. */
public final class CommandBenchmarks {
    private static final int SCALE = 10;

    private final int runs;
    private final Path folder;
    private boolean allRight = true;

    private CommandBenchmarks(int runs, Path folder) {
        this.runs = runs;
        this.folder = folder;
    }

    /** Starts a broker, and prints a Markdown table. Returns false if a result was wrong. */
    public static boolean run(int runs) throws IOException, InterruptedException {
        String launcher = checkout().resolve("ackord").toString();
        // The launcher builds the command line if it must, and that is not to be timed.
        new ProcessBuilder(launcher, "--version")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start()
                .waitFor();
        return run(List.of(launcher), runs);
    }

    static boolean run(List<String> ackord, int runs) throws IOException {
        try (TempFolder folder = TempFolder.create("commands");
                KafkaCluster cluster = KafkaCluster.builder()
                        .set("group.initial.rebalance.delay.ms", 0)
                        .start()) {
            var files = new FileTrials(ackord, folder.path());
            var live = new ClusterTrials(ackord, cluster);
            var table = new CommandBenchmarks(runs, folder.path());
            System.out.println(
                    "| Command | Large input | A tenth of it, s | Large, s | Growth | Kafka's tool, s | Speed against it |");
            System.out.println("|---|---|---|---|---|---|---|");
            table.row("`--version`", "", null, live.startUp());
            table.row("`doctor`", 10_000, "settings", files::doctor);
            table.row("`schema check`, Avro", 20_000, "fields", files::avro);
            table.row("`schema check`, JSON", 20_000, "fields", files::jsonSchema);
            table.row("`grow`, the plan", 200, "groups", live::grow);
            table.row("`lag`", 500, "partitions", live::lag);
            table.row("`dlq list`", 100_000, "letters", live::list);
            table.row("`dlq replay`", 100_000, "letters", live::replay);
            System.out.println();
            return table.allRight;
        }
    }

    private void row(String command, int size, String unit, IntFunction<Trial> input) throws IOException {
        row(command, String.format(Locale.ROOT, "%,d %s", size, unit), input.apply(size / SCALE), input.apply(size));
    }

    /** The three take turns, so that a drift in the machine's speed touches them all. */
    private void row(String command, String input, @Nullable Trial small, Trial large) throws IOException {
        double[] onSmall = new double[runs];
        double[] onLarge = new double[runs];
        double[] ofPeer = new double[runs];
        Invocation peer = large.peer();
        try {
            for (int run = 0; run < runs; run++) {
                onSmall[run] = small == null ? 0 : seconds(small);
                onLarge[run] = seconds(large);
                ofPeer[run] = peer == null ? 0 : peer.seconds(folder);
            }
        } catch (IllegalStateException wrongResult) {
            System.err.println(command + " is void. " + wrongResult.getMessage());
            allRight = false;
            return;
        }
        Spread own = Spread.of(onLarge);
        System.out.println(String.join(
                " | ",
                "| " + command,
                input,
                small == null ? "" : show(Spread.of(onSmall)),
                show(own),
                small == null ? "" : ratio(own, Spread.of(onSmall)),
                peer == null ? "" : show(Spread.of(ofPeer)),
                (peer == null ? "" : ratio(Spread.of(ofPeer), own)) + " |"));
    }

    private double seconds(Trial trial) throws IOException {
        double seconds = trial.ackord().seconds(folder);
        trial.afterEach().run();
        return seconds;
    }

    private static String show(Spread seconds) {
        return String.format(Locale.ROOT, "%.2f (%.2f-%.2f)", seconds.median(), seconds.least(), seconds.most());
    }

    private static String ratio(Spread one, Spread other) {
        return String.format(Locale.ROOT, "%.2fx", one.median() / other.median());
    }

    /** These classes are in ackord-benchmarks/target/classes. */
    private static Path checkout() throws IOException {
        try {
            var classes = CommandBenchmarks.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation();
            return Path.of(classes.toURI()).resolve("../../..").normalize();
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}
