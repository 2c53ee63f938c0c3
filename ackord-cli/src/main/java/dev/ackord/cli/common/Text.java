package dev.ackord.cli.common;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Formats text for a terminal. */
public final class Text {
    /** Control characters, line separators, and the marks that reorder what a terminal shows. */
    private static final Pattern UNSAFE =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{61c}\\x{200e}\\x{200f}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}]");

    private Text() {}

    /** Escapes whatever a terminal would act on, line breaks included. Use it on all text from outside. */
    public static String safe(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(
                        match -> Matcher.quoteReplacement(escape(match.group().charAt(0))));
    }

    /** Groups the digits, the same way in every locale. */
    public static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** Returns, for example, "1 record" or "2,000 records". */
    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** Joins the first few, and counts the rest. */
    public static String some(List<String> items, int most) {
        return String.join(", ", items.subList(0, Math.min(items.size(), most)))
                + (items.size() > most ? " and " + (items.size() - most) + " more" : "");
    }

    private static String escape(char unsafe) {
        return switch (unsafe) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> String.format("\\u%04x", (int) unsafe);
        };
    }
}
