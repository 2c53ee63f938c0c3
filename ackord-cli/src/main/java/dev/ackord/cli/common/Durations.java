package dev.ackord.cli.common;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** Reads and writes durations as people do. Every option of type {@link Duration} is read here. */
public final class Durations {
    private static final Pattern PART = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?(ms|s|m|h|d) ?");
    private static final Pattern WHOLE = Pattern.compile("(?:" + PART + "){1,5}");

    private Durations() {}

    /** Reads 500ms, 1.5s, 5m, 1h30m or 7d. A number without a unit is ambiguous, unless it is 0. */
    public static Duration parse(String text) {
        String lower = text.strip().toLowerCase(Locale.ROOT);
        if (!lower.equals("0") && !WHOLE.matcher(lower).matches()) {
            throw new TypeConversionException("'" + text + "' is not a duration such as 500ms, 10s, 5m, 2h or 7d");
        }
        long millis = 0;
        for (Matcher part = PART.matcher(lower); part.find(); ) {
            long unitMillis = unit(part.group(2)).getDuration().toMillis();
            millis += Math.round(Double.parseDouble(part.group(1)) * unitMillis);
        }
        return Duration.ofMillis(millis);
    }

    /** Writes at most two units, such as 3m 20s. */
    public static String format(Duration duration) {
        if (duration.toDays() > 0) {
            return twoUnits(duration.toDays() + "d", duration.toHoursPart(), "h");
        }
        if (duration.toHours() > 0) {
            return twoUnits(duration.toHours() + "h", duration.toMinutesPart(), "m");
        }
        if (duration.toMinutes() > 0) {
            return twoUnits(duration.toMinutes() + "m", duration.toSecondsPart(), "s");
        }
        return duration.toSeconds() > 0 || duration.isZero() ? duration.toSeconds() + "s" : duration.toMillis() + "ms";
    }

    private static String twoUnits(String first, int amount, String unit) {
        return amount == 0 ? first : first + " " + amount + unit;
    }

    private static ChronoUnit unit(String symbol) {
        return switch (symbol) {
            case "ms" -> ChronoUnit.MILLIS;
            case "s" -> ChronoUnit.SECONDS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            default -> ChronoUnit.DAYS;
        };
    }
}
