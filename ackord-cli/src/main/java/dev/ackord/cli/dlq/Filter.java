package dev.ackord.cli.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Which dead letters the user means. A null part matches all.
 *
 * @param exception part of the class name of the exception or of its cause, in any case
 * @param since the earliest time of dead-lettering, in epoch milliseconds
 * @param until the first time that is too late
 */
record Filter(
        @Nullable String group,
        @Nullable String key,
        @Nullable String exception,
        @Nullable Long since,
        @Nullable Long until) {

    boolean matches(DeadLetter letter) {
        long time = letter.record().timestamp();
        return (group == null || group.equals(letter.group()))
                && (key == null
                        || Arrays.equals(key.getBytes(UTF_8), letter.record().key()))
                && (exception == null
                        || mentions(letter.exception(), exception)
                        || mentions(letter.reason(), exception))
                && (since == null || time >= since)
                && (until == null || time < until);
    }

    private static boolean mentions(@Nullable String className, String part) {
        return className != null && className.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
    }
}
