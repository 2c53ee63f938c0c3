package dev.ackord.schema;

/** Whose reads must keep working. */
public enum Mode {
    /** New readers read old records, so consumers may upgrade first. */
    BACKWARD,
    /** Old readers read new records, so producers may upgrade first. */
    FORWARD,
    /** Both, so the order of upgrades does not matter. */
    FULL;

    boolean protects(Readers readers) {
        return this == FULL || (this == BACKWARD) == (readers == Readers.NEW);
    }
}
