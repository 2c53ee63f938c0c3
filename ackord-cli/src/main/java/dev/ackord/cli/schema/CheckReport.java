package dev.ackord.cli.schema;

import dev.ackord.cli.common.Table;
import dev.ackord.cli.common.Text;
import dev.ackord.schema.Change;
import dev.ackord.schema.Compatibility;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** The result of a check, which is also its JSON document. */
record CheckReport(boolean compatible, String verdict, String mode, List<Row> changes) {

    record Row(String path, String kind, List<String> breaks, String severity, String detail) {
        static Row of(Change change) {
            List<String> breaks = change.breaks().stream()
                    .map(readers -> word(readers) + "-readers")
                    .toList();
            return new Row(change.path(), word(change.kind()), breaks, word(change.severity()), change.detail());
        }
    }

    static CheckReport of(Compatibility result) {
        String verdict = switch (result.severity()) {
            case SAFE, WARNING -> "compatible";
            case UNDECIDED -> "undecided";
            case BREAKING -> "incompatible";
        };
        return new CheckReport(
                result.compatible(),
                verdict,
                word(result.mode()),
                result.changes().stream().map(Row::of).toList());
    }

    void print(PrintWriter out) {
        if (!changes.isEmpty()) {
            Table table = new Table("SEVERITY", "PATH", "CHANGE", "BREAKS", "DETAIL");
            for (Row row : changes) {
                String breaks = row.breaks().isEmpty()
                        ? "nobody"
                        : String.join(", ", row.breaks()).replace('-', ' ');
                table.row(
                        row.severity(),
                        row.path(),
                        row.kind().replace('-', ' '),
                        row.kind().equals("undecided") ? "perhaps " + breaks : breaks,
                        row.detail());
            }
            table.print(out);
            out.println();
        }
        out.println(
                "Verdict: " + verdict + " in " + mode + " mode, with " + Text.count(changes.size(), "change") + ".");
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
