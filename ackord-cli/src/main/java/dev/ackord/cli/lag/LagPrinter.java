package dev.ackord.cli.lag;

import dev.ackord.cli.common.Durations;
import dev.ackord.cli.common.Output;
import dev.ackord.cli.common.Table;
import dev.ackord.cli.common.Text;
import dev.ackord.cli.lag.LagReport.Partition;
import java.io.PrintWriter;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi.Style;

final class LagPrinter {
    private LagPrinter() {}

    static void print(LagReport report, PrintWriter out) {
        out.println("Group " + Text.safe(report.group()) + ": " + report.state() + ", "
                + Text.count(report.members(), "member") + ", lag " + Text.number(report.lag()) + " (sampled for "
                + report.sampleSeconds() + " s)");
        out.println();
        table(report).print(out);
        out.println();
        for (Partition row : report.partitions()) {
            if (row.deletedUnread() > 0) {
                out.println("Retention has deleted " + Text.count(row.deletedUnread(), "unread record") + " of "
                        + row.topic() + "-" + row.partition() + ".");
            }
        }
        for (Cause cause : report.causes()) {
            out.println(Output.styled(Style.bold, cause.cause().label()) + ": " + Text.safe(cause.evidence()));
            out.println("  Next: " + Text.safe(cause.next()));
        }
        if (report.causes().isEmpty()) {
            out.println("No partition is known to be behind.");
        }
        report.unchecked().forEach(item -> out.println("Unchecked: " + Text.safe(item)));
    }

    private static Table table(LagReport report) {
        Table table = new Table(
                "PARTITION", "COMMITTED", "END", "LAG", "AGE", "IN/S", "OUT/S", "CATCH-UP", "DELETED IN", "OWNER");
        for (Partition row : report.partitions()) {
            table.row(
                    row.topic() + "-" + row.partition(),
                    row.committed(),
                    row.end(),
                    row.lag(),
                    time(row.lagSeconds()),
                    rate(row.rateIn()),
                    rate(row.rateOut()),
                    row.lag() != null && row.catchUpSeconds() == null ? "never" : time(row.catchUpSeconds()),
                    time(row.retentionSeconds()),
                    row.owner());
        }
        return table;
    }

    private static @Nullable Long rate(@Nullable Double perSecond) {
        return perSecond == null ? null : Math.round(perSecond);
    }

    private static @Nullable String time(@Nullable Double seconds) {
        return seconds == null ? null : Durations.format(Duration.ofSeconds(Math.round(seconds)));
    }
}
