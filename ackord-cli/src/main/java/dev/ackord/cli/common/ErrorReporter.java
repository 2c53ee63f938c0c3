package dev.ackord.cli.common;

import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Prints why a command ended early: one message, and under {@code --json} a document that holds it. */
public final class ErrorReporter implements IParameterExceptionHandler, IExecutionExceptionHandler {
    /** Drivers quote their URL, and with it the password, in their messages. */
    private static final Pattern SECRET = Pattern.compile(
            "(?i)((?:password|pwd|secret|token)\\d?\\s*=\\s*)(?:\"[^\"]*\"|[^&;\\s]+)|(//[^/:@\\s]+:)[^/\\s]+(?=@)");

    private final List<String> arguments;

    public ErrorReporter(List<String> arguments) {
        this.arguments = arguments;
    }

    private record ErrorDocument(String error, int exitStatus) {}

    @Override
    public int handleParseException(ParameterException failure, String[] args) {
        CommandLine command = failure.getCommandLine();
        String help = "\nSee '" + command.getCommandSpec().qualifiedName() + " --help'.";
        if (args.length == 0) {
            command.usage(command.getErr());
            return ExitStatus.BAD_INPUT;
        }
        String suggestion = failure instanceof UnmatchedArgumentException unmatched
                ? Suggestions.didYouMean(unmatched.getUnmatched().get(0), unmatched.getSuggestions())
                : "";
        return report(command, failure.getMessage() + "." + suggestion + help, ExitStatus.BAD_INPUT);
    }

    @Override
    public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed) {
        return report(failure, command);
    }

    public int report(Throwable failure, CommandLine command) {
        if (arguments.contains("--verbose")) {
            command.getErr()
                    .println(printable(ExceptionUtils.getStackTrace(failure).replace("\t", "    ")));
        }
        CliException explained = Failures.explain(failure);
        return report(command, String.valueOf(explained.getMessage()), explained.exitStatus());
    }

    private int report(CommandLine command, String message, int status) {
        String text = printable(message);
        command.getErr().println("ackord: " + text);
        if (arguments.contains("--json")) {
            PrintWriter out = command.getOut();
            out.println(Json.write(new ErrorDocument(text, status)));
        }
        return status;
    }

    private static String printable(String message) {
        return SECRET.matcher(message)
                .replaceAll("$1$2***")
                .lines()
                .map(Text::safe)
                .collect(Collectors.joining("\n"));
    }
}
