package dev.ackord.benchmarks;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ackord.benchmarks.jobs.Measurement;
import dev.ackord.benchmarks.jobs.Stage;
import dev.ackord.testkit.TempFolder;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** One contender at one workload, in a fresh JVM. The stage goes in, and the measurement comes out, through a file. */
public final class Run {
    private Run() {}

    /**
     * The measurement, or nothing if the run is void. What the run logs goes to standard error.
     *
     * @param java the launcher and its options
     */
    static Optional<Measurement> inFreshJvm(Workload workload, Entry entry, Stage stage, List<String> java)
            throws IOException, ClassNotFoundException, InterruptedException {
        try (TempFolder folder = TempFolder.create("benchmark")) {
            Path file = folder.path().resolve("exchange");
            write(file, stage);
            List<String> command = new ArrayList<>(java);
            command.addAll(workload.heapOptions());
            if (System.getProperty("os.name").equals("Linux")) {
                // Touching the heap in small pages takes up to a second of each run.
                command.add("-XX:+UseTransparentHugePages");
            }
            command.addAll(List.of("-XX:+AlwaysPreTouch", "-XX:-UsePerfData", "--enable-native-access=ALL-UNNAMED"));
            command.addAll(List.of("-Djava.io.tmpdir=" + folder.path(), "-cp", classPath(entry), Run.class.getName()));
            command.addAll(List.of(workload.id(), entry.name(), file.toString()));
            Process jvm = new ProcessBuilder(command)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.INHERIT)
                    .start();
            try {
                boolean verified = jvm.waitFor(stage.longestRun().toSeconds(), SECONDS) && jvm.exitValue() == 0;
                return verified ? Optional.of((Measurement) read(file)) : Optional.empty();
            } finally {
                jvm.destroyForcibly().waitFor();
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the exit.
    public static void main(String[] arguments) throws Exception {
        // A contender's threads must not keep a failed run alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace(System.err);
            System.exit(1);
        });
        ProcessHandle.current().parent().ifPresent(command -> command.onExit().thenRun(() -> System.exit(1)));
        Workload workload = Workloads.all().stream()
                .filter(each -> each.id().equals(arguments[0]))
                .findFirst()
                .orElseThrow();
        Entry entry = workload.entries().stream()
                .filter(each -> each.name().equals(arguments[1]))
                .findFirst()
                .orElseThrow();
        Path file = Path.of(arguments[2]);
        Stage stage = (Stage) read(file);
        entry.share().ifPresent(stage::timeExactly);
        write(file, workload.job().measure(stage, entry.contender()));
        System.exit(0);
    }

    private static String classPath(Entry entry) {
        String current = System.getProperty("java.class.path");
        if (!entry.contender().needsOldClient()) {
            return current;
        }
        return Arrays.stream(current.split(File.pathSeparator))
                .map(jar -> new File(jar).getName().startsWith("kafka-clients-")
                        ? System.getProperty("old.kafka.clients")
                        : jar)
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static void write(Path file, Serializable value) throws IOException {
        try (var out = new ObjectOutputStream(Files.newOutputStream(file))) {
            out.writeObject(value);
        }
    }

    private static Object read(Path file) throws IOException, ClassNotFoundException {
        try (var in = new ObjectInputStream(Files.newInputStream(file))) {
            return in.readObject();
        }
    }
}
