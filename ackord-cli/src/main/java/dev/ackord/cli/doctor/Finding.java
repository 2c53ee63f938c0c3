package dev.ackord.cli.doctor;

import org.jspecify.annotations.Nullable;

/** A consequence in plain words, where it comes from, and how to mend it. */
record Finding(
        Rule rule,
        Severity severity,
        @Nullable Risk risk,
        @Nullable String key,
        Place place,
        String message,
        String fix) {

    Finding within(String scope) {
        return new Finding(rule, severity, risk, key, place.within(scope), message, fix);
    }

    /** The same as a note, for what holds only in circumstances that the doctor was not told of. */
    Finding asPossibility() {
        return new Finding(rule, Severity.INFO, Risk.UNKNOWN, key, place, message, fix);
    }
}
