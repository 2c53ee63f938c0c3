package dev.ackord.cli.grow;

import dev.ackord.cli.common.Table;
import dev.ackord.cli.common.Text;
import dev.ackord.cli.grow.GrowReport.FirstRecords;
import dev.ackord.cli.grow.GrowReport.Group;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

final class GrowPrinter {
    private GrowPrinter() {}

    static void print(GrowReport report, PrintWriter out) {
        if (report.from() == report.to()) {
            out.println(report.topic() + " already has " + Text.count(report.to(), "partition") + ".");
            return;
        }
        String change = report.topic() + " from " + report.from() + " to " + Text.count(report.to(), "partition") + ".";
        out.println((report.executed() ? "Grew " : "Plan: take ") + change);
        if (!report.warnings().isEmpty()) {
            out.println(describe(report.keys()));
            out.println();
            printGroups(report, out);
            out.println();
            report.warnings().forEach(out::println);
        }
        report.refusals().forEach(refusal -> out.println("Refused: " + Text.safe(refusal)));
        if (!report.executed()) {
            out.println("Nothing was changed." + (report.refusals().isEmpty() ? " Add --execute to do it." : ""));
        }
    }

    private static String describe(@Nullable KeySample keys) {
        if (keys == null) {
            return "The keys were not sampled. That needs Read on the topic.";
        }
        if (keys.sampled() == 0) {
            return "The latest records have no keys, so none is known to move.";
        }
        String sampled = " of " + Text.count(keys.sampled(), "sampled key");
        if (keys.moving() == null) {
            return Text.number(keys.misplaced()) + sampled + " are not placed by Java's hash, so it is unknown how"
                    + " many will move. A producer uses another partitioner, or the topic has grown before.";
        }
        return Text.number(keys.moving()) + sampled + " will move to another partition, by Java's hash.";
    }

    private static void printGroups(GrowReport report, PrintWriter out) {
        if (report.groups().isEmpty()) {
            out.println("No group reads the topic.");
            return;
        }
        Table table = new Table("GROUP", "LAG", "FIRST RECORDS OF THE NEW PARTITIONS");
        for (Group group : report.groups()) {
            table.row(group.group(), group.lag(), describe(group.newPartitions()));
        }
        table.print(out);
        if (report.groups().stream().anyMatch(group -> group.newPartitions() == FirstRecords.MIGHT_SKIP)) {
            out.println("Stop a group that might skip before growing, or else restart it before the producers.");
        }
    }

    private static String describe(FirstRecords firstRecords) {
        return switch (firstRecords) {
            case COMMITTED_AT_START -> "safe: growing commits offset 0 for it";
            case STARTS_AT_BEGINNING -> "safe: Ackord starts at the beginning";
            case MIGHT_SKIP -> "MIGHT SKIP them, if it has auto.offset.reset=latest";
        };
    }
}
