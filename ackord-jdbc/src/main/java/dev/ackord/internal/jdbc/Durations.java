package dev.ackord.internal.jdbc;

import java.time.Duration;

/** Checks settings that are lengths of time. */
public final class Durations {
    private Durations() {}

    public static Duration checked(String name, Duration value, Duration longest) {
        if (value.compareTo(Duration.ofMillis(1)) < 0 || value.compareTo(longest) > 0) {
            throw new IllegalArgumentException(
                    name + " is " + value + ", but must be from 1 ms to " + longest.toDays() + " d.");
        }
        return value;
    }
}
