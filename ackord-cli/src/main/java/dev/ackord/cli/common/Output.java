package dev.ackord.cli.common;

import java.io.PrintWriter;
import java.util.function.Consumer;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A mixin for {@code --json}. Results go to standard output, and progress to standard error. */
public final class Output {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Option(names = "--json", description = "Print one JSON document and nothing else.")
    boolean json;

    public boolean isJson() {
        return json;
    }

    /** Prints the result: {@code document} under {@code --json}, and otherwise whatever {@code asText} writes. */
    public void print(Object document, Consumer<PrintWriter> asText) {
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Json.write(document));
        } else {
            asText.accept(out);
        }
        out.flush();
    }

    /** Prints one of a series of results, as one line of JSON or as a paragraph. False if nobody reads any more. */
    public boolean printNext(Object document, Consumer<PrintWriter> asText) {
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Json.writeLine(document));
        } else {
            asText.accept(out);
            out.println();
        }
        return !out.checkError();
    }

    /** Tells a waiting user what is going on. */
    public void progress(String line) {
        spec.commandLine().getErr().println(Text.safe(line));
    }

    /** Returns the text in a style such as {@code Ansi.Style.fg_red} on a terminal, and unchanged elsewhere. */
    public static String styled(Ansi.Style style, String text) {
        return Ansi.AUTO.enabled() ? style.on() + text + Ansi.Style.reset.on() : text;
    }
}
