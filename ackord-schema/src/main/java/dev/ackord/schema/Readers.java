package dev.ackord.schema;

/** The consumers that a change can break. */
public enum Readers {
    /** Consumers on the new schema, reading records written with the old one. */
    NEW,
    /** Consumers still on the old schema, reading records written with the new one. */
    OLD;

    /** Of what the writer and these readers have, the one that belongs to the old schema. */
    <T> T before(T writers, T readers) {
        return this == NEW ? writers : readers;
    }

    /** Of what the writer and these readers have, the one that belongs to the new schema. */
    <T> T after(T writers, T readers) {
        return this == NEW ? readers : writers;
    }
}
