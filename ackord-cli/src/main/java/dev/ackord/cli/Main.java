package dev.ackord.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.cli.common.Durations;
import dev.ackord.cli.common.ErrorReporter;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine;

/** Starts the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        configureLogging(List.of(args).contains("--verbose"));
        System.exit(run(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), args));
    }

    /** Runs one command and returns its exit status. */
    static int run(PrintWriter out, PrintWriter err, String... args) {
        ErrorReporter errors = new ErrorReporter(List.of(args));
        CommandLine parser = AckordCommand.parserFor(List.of(args))
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, Durations::parse)
                .setParameterExceptionHandler(errors)
                .setExecutionExceptionHandler(errors);
        try {
            return parser.execute(args);
        } catch (VirtualMachineError | LinkageError e) {
            // Left alone, the JVM would exit with 1, which means a finding.
            return errors.report(e, parser);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Runs before the arguments are parsed, because the first logger that is created fixes the levels. */
    private static void configureLogging(boolean verbose) {
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", verbose ? "warn" : "off");
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.dev.ackord", verbose ? "info" : "warn");
    }
}
