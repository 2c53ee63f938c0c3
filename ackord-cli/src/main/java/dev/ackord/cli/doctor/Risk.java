package dev.ackord.cli.doctor;

import java.util.Locale;

/** What a finding adds to the verdict. */
enum Risk {
    CAN_LOSE,
    CAN_REPEAT,
    CAN_REORDER,
    UNKNOWN;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
