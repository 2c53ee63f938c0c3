package dev.ackord.benchmarks.commands;

import dev.ackord.testkit.Wait;
import dev.ackord.testkit.internal.Reaper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process to time, and its right result: an exit status, and how many lines of its output hold {@code line}. */
record Invocation(List<String> words, int status, String line, long lines) {
    static Invocation of(List<String> program, Object... arguments) {
        Stream<String> words =
                Stream.concat(program.stream(), Arrays.stream(arguments).map(String::valueOf));
        return new Invocation(words.toList(), 0, "", 0);
    }

    Invocation exitsWith(int expected) {
        return new Invocation(words, expected, line, lines);
    }

    Invocation prints(long times, String regex) {
        return new Invocation(words, status, regex, times);
    }

    /** Runs it, and throws {@link IllegalStateException} if its result is wrong. */
    double seconds(Path folder) throws IOException {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        long start = System.nanoTime();
        int exit = Wait.forResult(words.get(0), Reaper.start(builder).onExit()).exitValue();
        double seconds = (System.nanoTime() - start) / 1e9;
        try (Stream<String> printed = Files.lines(out)) {
            long found = printed.filter(Pattern.compile(line).asPredicate()).count();
            if (exit != status || found != lines) {
                throw new IllegalStateException("Expected status " + status + " and " + lines + " lines with '" + line
                        + "', but got " + exit + " and " + found + ". " + Files.readString(err));
            }
        }
        return seconds;
    }
}
