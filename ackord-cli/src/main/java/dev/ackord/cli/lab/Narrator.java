package dev.ackord.cli.lab;

import dev.ackord.cli.common.Output;
import dev.ackord.cli.common.Text;
import dev.ackord.lab.Event;
import dev.ackord.lab.RunResult;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import java.io.PrintWriter;
import java.util.Locale;
import picocli.CommandLine.Help.Ansi.Style;

/** Tells the story as it happens. */
final class Narrator {
    private final PrintWriter out;

    Narrator(PrintWriter out) {
        this.out = out;
    }

    void begin(Scenario scenario) {
        line("\n" + Output.styled(Style.bold, scenario.name()) + ": " + scenario.shows());
    }

    void begin(Setup setup) {
        line("\n  " + Output.styled(Style.bold, Text.safe(setup.kind() + ": " + setup.label())));
        setup.settings().forEach((key, value) -> line("    " + Text.safe(key + "=" + value)));
    }

    void tell(Event event) {
        String sentence = Text.safe(event.sentence());
        line(String.format(Locale.ROOT, "  %6.1f s  ", event.millis() / 1000.0)
                + switch (event.kind()) {
                    case FAULT -> Output.styled(Style.fg_yellow, sentence);
                    case LEADER, ISR, COMMIT -> Output.styled(Style.faint, sentence);
                    case STEP -> sentence;
                });
    }

    void end(RunResult run) {
        line("  => " + Output.styled(run.isHarmless() ? Style.fg_green : Style.fg_red, Text.safe(run.outcome())));
    }

    private void line(String text) {
        out.println(text);
        out.flush();
    }
}
