package dev.ackord.testkit.internal;

import java.nio.file.Path;

/** What {@link Process} and {@link ProcessBuilder} lack. */
public final class Processes {
    private Processes() {}

    /** A program of the JDK that runs this JVM, such as {@code java}. */
    public static String jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** Sends a signal, such as {@code STOP}, and returns whether the process was there to get it. */
    public static boolean signal(Process process, String signal) {
        var kill = new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + process.pid());
        return process.isAlive() && Reaper.start(kill).onExit().join().exitValue() == 0;
    }
}
