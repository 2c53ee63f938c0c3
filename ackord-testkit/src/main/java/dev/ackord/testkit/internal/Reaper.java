package dev.ackord.testkit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ackord.testkit.TestkitException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * Kills processes and removes folders when this JVM ends, however it ends.
 *
 * <p>No Java code runs after SIGKILL, so a small shell does the work. It reads its orders from a pipe, and carries
 * them out when the operating system closes that pipe.
 */
public final class Reaper {
    private static final String SCRIPT = """
            trap '' HUP INT QUIT TERM
            processes=
            while read -r kind value; do
              case $kind in
                processes) processes=$value ;;
                folder) set -- "$@" "$value" ;;
              esac
            done
            [ -z "$processes" ] || kill -9 $processes
            [ $# -eq 0 ] || rm -rf "$@" || { sleep 1; rm -rf "$@"; }
            """;
    private static final Reaper INSTANCE = new Reaper();

    private final Set<Long> processes = new HashSet<>();
    private final Process shell;
    private volatile boolean exiting;

    private Reaper() {
        try {
            shell = new ProcessBuilder("sh", "-c", SCRIPT, "ackord-reaper")
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new TestkitException("The test kit needs a POSIX sh on the PATH. On Windows, use WSL.", e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::reap, "ackord-reaper"));
    }

    /** Starts a process that is killed with SIGKILL when this JVM ends. */
    public static Process start(ProcessBuilder builder) {
        return INSTANCE.startWatched(builder);
    }

    /** Whether this JVM is on its way out, so that failures of its children are expected. */
    public static boolean isExiting() {
        return INSTANCE.exiting;
    }

    public static void removeAtExit(Path folder) {
        INSTANCE.order("folder " + folder.toAbsolutePath());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Forgetting has no result, and cannot fail.
    private synchronized Process startWatched(ProcessBuilder builder) {
        if (exiting) {
            throw new TestkitException("The JVM is exiting, so no process is started");
        }
        try {
            Process process = builder.start();
            processes.add(process.pid());
            sendProcesses();
            process.onExit().thenAccept(this::forget);
            return process;
        } catch (IOException e) {
            throw new TestkitException("Cannot start " + builder.command().get(0) + ": " + e.getMessage(), e);
        }
    }

    /** The system may give a dead process's id to a stranger. */
    private synchronized void forget(Process process) {
        processes.remove(process.pid());
        if (!exiting) {
            sendProcesses();
        }
    }

    private void sendProcesses() {
        order("processes " + processes.stream().map(String::valueOf).collect(joining(" ")));
    }

    private synchronized void order(String line) {
        try {
            shell.getOutputStream().write((line + "\n").getBytes(UTF_8));
            shell.getOutputStream().flush();
        } catch (IOException e) {
            throw new TestkitException("The process that cleans up after this JVM is gone", e);
        }
    }

    /** On an orderly exit, everything is gone before the JVM is. */
    private synchronized void reap() {
        exiting = true;
        try {
            shell.getOutputStream().close();
            shell.waitFor();
        } catch (IOException | InterruptedException e) {
            // The pipe closes with the JVM, and the shell then cleans up unwatched.
        }
    }
}
