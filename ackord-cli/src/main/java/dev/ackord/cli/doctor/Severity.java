package dev.ackord.cli.doctor;

import java.util.Locale;

/** How much a finding matters, the gravest first. */
enum Severity {
    ERROR,
    WARNING,
    INFO;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
