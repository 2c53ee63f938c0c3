package dev.ackord.cli.demo;

import dev.ackord.cli.common.Output;
import dev.ackord.cli.common.Table;
import dev.ackord.cli.common.Text;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Help.Ansi.Style;

/**
 * The verdict of one run.
 *
 * @param run the value of the column {@code run} in this run's rows
 * @param sent distinct events that the brokers acknowledged
 * @param resent further copies of them that were sent on purpose
 * @param applied distinct events that have a row
 * @param appliedTwice rows beyond the first of their event
 */
record Outcome(
        String run,
        boolean inbox,
        int sent,
        int resent,
        int applied,
        int deadLettered,
        int lost,
        int appliedTwice,
        int outOfOrder,
        long duplicatesSkipped,
        int kills,
        List<String> killed,
        double seconds) {

    boolean passed() {
        return lost == 0 && appliedTwice == 0 && outOfOrder == 0;
    }

    void print(PrintWriter out) {
        out.println();
        new Table("EVENTS", "COUNT")
                .row("sent", sent)
                .row("sent again", resent)
                .row("applied", applied)
                .row("dead-lettered", deadLettered)
                .row("duplicates skipped", duplicatesSkipped)
                .row("lost", lost)
                .row("applied twice", appliedTwice)
                .row("out of order", outOfOrder)
                .print(out);
        out.println();
        String faults = "SIGKILL of " + String.join(" and ", killed) + ", in " + seconds + " s.";
        if (passed()) {
            out.println(Output.styled(Style.fg_green, "PASS") + "  Exactly once and in order through " + faults);
        } else {
            out.println(
                    Output.styled(Style.fg_red, "FAIL") + "  " + Text.count(lost + appliedTwice + outOfOrder, "fault")
                            + (inbox ? "" : " without the inbox") + " after " + faults);
        }
    }
}
