package dev.ackord.cli.common;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;

/** Aligned columns of terminal-safe text. Columns of whole numbers go to the right, and null shows as a dash. */
public final class Table {
    private final List<List<String>> rows = new ArrayList<>();
    private final boolean[] numeric;

    public Table(String... headings) {
        rows.add(List.of(headings));
        numeric = new boolean[headings.length];
    }

    public Table row(@Nullable Object... cells) {
        for (int column = 0; column < cells.length; column++) {
            numeric[column] |= isWholeNumber(cells[column]);
        }
        rows.add(Arrays.stream(cells).map(Table::show).toList());
        return this;
    }

    public void print(PrintWriter out) {
        int[] widths = new int[numeric.length];
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths[column] = Math.max(widths[column], width(row.get(column)));
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.size(); column++) {
                String cell = row.get(column);
                String padding = " ".repeat(widths[column] - width(cell));
                line.append(numeric[column] ? padding + cell : cell + padding).append("  ");
            }
            out.println(line.toString().stripTrailing());
        }
    }

    private static boolean isWholeNumber(@Nullable Object cell) {
        return cell instanceof Long || cell instanceof Integer;
    }

    private static String show(@Nullable Object cell) {
        if (cell == null) {
            return "-";
        }
        return isWholeNumber(cell) ? Text.number(((Number) cell).longValue()) : Text.safe(cell.toString());
    }

    /** Korean, Chinese and Japanese letters take two columns. An at sign would start picocli's markup. */
    private static int width(String cell) {
        return Ansi.OFF.text(cell.replace('@', 'a')).getCJKAdjustedLength();
    }
}
