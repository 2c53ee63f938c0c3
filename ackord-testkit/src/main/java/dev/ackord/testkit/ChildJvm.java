package dev.ackord.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.testkit.internal.Processes;
import dev.ackord.testkit.internal.Reaper;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A main class running in a JVM of its own, so that a test can kill or freeze it. It never outlives this JVM. */
public final class ChildJvm implements AutoCloseable {
    /** A child is short-lived, so the optimising compiler and a parallel collector cost more than they give. */
    private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final String name;
    private final Process process;
    private final OutputLines output;
    private final OutputLines errors;
    private volatile boolean frozen;

    private ChildJvm(String name, Process process, @Nullable Consumer<String> onLine) {
        this.name = name;
        this.process = process;
        this.output = read(process.getInputStream(), onLine);
        this.errors = read(process.getErrorStream(), line -> {});
    }

    /** Starts the class on this JVM's class path. */
    public static ChildJvm start(Class<?> mainClass, String... arguments) {
        return of(mainClass).arguments(arguments).start();
    }

    public static Builder of(Class<?> mainClass) {
        return new Builder(mainClass);
    }

    private OutputLines read(InputStream stream, @Nullable Consumer<String> onLine) {
        return new OutputLines("ackord-output-" + process.pid(), stream, onLine);
    }

    /** Standard output so far. With {@link Builder#onLine}, only the last lines are kept. */
    public List<String> lines() {
        return output.snapshot();
    }

    /** The last lines of standard error. */
    public List<String> errorLines() {
        return errors.snapshot();
    }

    /** Waits for the first line of standard output with this prefix, past or future. */
    public String awaitLine(String prefix) {
        return awaitLine("\"" + prefix + "\"", line -> line.startsWith(prefix));
    }

    /** Waits for the first matching line of standard output. Fails, with the child's last words, if it ends first. */
    public String awaitLine(String what, Predicate<String> matches) {
        return Wait.forValue(what + " from " + name, () -> {
            boolean ended = output.hasEnded();
            Optional<String> line = lines().stream().filter(matches).findFirst();
            if (line.isEmpty() && ended) {
                throw new TestkitException(name + " ended with status " + awaitExit() + " before it printed " + what
                        + ":\n" + String.join("\n", errorLines()));
            }
            return line;
        });
    }

    /** Writes a line to the child's standard input. */
    public void send(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new TestkitException(name + " no longer reads its input", e);
        }
    }

    /** Sends SIGKILL, and returns when the process is gone and all that it printed has been read. */
    public void kill() {
        // Process.destroyForcibly() would close the pipes, with the last lines still in them.
        process.toHandle().destroyForcibly();
        process.onExit().join();
        output.awaitEnd();
        errors.awaitEnd();
        frozen = false;
    }

    /** Sends SIGTERM, so that shutdown hooks run, and returns the exit status. */
    public int terminate() {
        process.toHandle().destroy();
        return awaitExit();
    }

    /** Stops every thread with SIGSTOP, like an endless pause for garbage collection. Connections stay open. */
    public void freeze() {
        frozen = true;
        signal("STOP");
    }

    public void thaw() {
        signal("CONT");
        frozen = false;
    }

    /** Waits until the process has ended and all that it printed has been read, and returns its exit status. */
    public int awaitExit() {
        Wait.forResult("the end of " + name, process.onExit());
        output.awaitEnd();
        errors.awaitEnd();
        return process.exitValue();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    boolean isFrozen() {
        return frozen;
    }

    public long pid() {
        return process.pid();
    }

    /** The same as {@link #kill()}. */
    @Override
    public void close() {
        kill();
    }

    private void signal(String signal) {
        if (!Processes.signal(process, signal)) {
            throw new TestkitException("Cannot send SIG" + signal + " to " + name + ": it is not running");
        }
    }

    /** How to start a child. One builder can start many. */
    public static final class Builder {
        private final Class<?> mainClass;
        private final List<String> jvmOptions = new ArrayList<>();
        private List<String> arguments = List.of();
        private String name;
        // Surefire starts its JVM on a single jar, and then sets this property to the real class path.
        private String classPath = System.getProperty("java.class.path");
        private boolean fullJit;
        private @Nullable Consumer<String> onLine;

        private Builder(Class<?> mainClass) {
            this.mainClass = mainClass;
            this.name = mainClass.getSimpleName();
        }

        public Builder arguments(String... arguments) {
            this.arguments = List.of(arguments);
            return this;
        }

        /** Adds options such as {@code -Xmx64m}. */
        public Builder jvmOptions(String... options) {
            jvmOptions.addAll(List.of(options));
            return this;
        }

        /** Uses the JVM's default compilers and collector: slower to start, faster in the long run. */
        public Builder fullJit() {
            fullJit = true;
            return this;
        }

        /** Hands each line of standard output to the callback, in order, on one thread. */
        public Builder onLine(Consumer<String> callback) {
            onLine = callback;
            return this;
        }

        /** What error messages call the child. */
        public Builder name(String name) {
            this.name = name;
            return this;
        }

        /** Replaces this JVM's class path. */
        public Builder classPath(String classPath) {
            this.classPath = classPath;
            return this;
        }

        public ChildJvm start() {
            // A killed JVM would leave its performance counters behind in the temporary folder.
            var command = new ArrayList<>(List.of(Processes.jdkTool("java"), "-XX:-UsePerfData"));
            command.addAll(List.of("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"));
            if (!fullJit) {
                command.addAll(QUICK_START);
            }
            command.addAll(jvmOptions);
            command.addAll(List.of("-cp", classPath, mainClass.getName()));
            command.addAll(arguments);
            return new ChildJvm(name, Reaper.start(new ProcessBuilder(command)), onLine);
        }
    }
}
