package dev.ackord.schema;

import java.util.Set;

/**
 * One difference between two versions of a schema.
 *
 * @param path where it is in a record, such as {@code $.lines[*].price}
 * @param breaks who fails to read some record, whatever the mode; for {@link Kind#UNDECIDED}, who might
 * @param severity what that means under the mode that was asked for
 */
public record Change(String path, Kind kind, Set<Readers> breaks, Severity severity, String detail) {

    /** What happened to the schema. */
    public enum Kind {
        OPTIONAL_FIELD_ADDED,
        REQUIRED_FIELD_ADDED,
        FIELD_REMOVED,
        FIELD_RENAMED,
        FIELD_MADE_REQUIRED,
        FIELD_MADE_OPTIONAL,
        DEFAULT_CHANGED,
        TYPE_CHANGED,
        TYPE_RENAMED,
        ENUM_VALUE_ADDED,
        ENUM_VALUE_REMOVED,
        CONSTRAINT_CHANGED,
        /** The check cannot tell whether reads keep working here. */
        UNDECIDED
    }

    /** How much a change matters, from least to most. */
    public enum Severity {
        SAFE,
        /** Reads that the mode protects succeed, but information goes missing, or other readers break. */
        WARNING,
        UNDECIDED,
        BREAKING
    }
}
