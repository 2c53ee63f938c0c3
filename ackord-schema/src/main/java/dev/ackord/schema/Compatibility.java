package dev.ackord.schema;

import dev.ackord.schema.Change.Severity;
import java.util.Comparator;
import java.util.List;

/** What changed between two versions of a schema, the gravest change first. */
public record Compatibility(Mode mode, List<Change> changes) {

    /**
     * Compares two versions of a schema.
     *
     * @throws SchemaException if their formats differ, or they are too intricate to compare
     */
    public static Compatibility between(EventSchema older, EventSchema newer, Mode mode) {
        Notes forNew = new Notes(Readers.NEW);
        Notes forOld = new Notes(Readers.OLD);
        try {
            compare(older, newer, forNew);
            compare(newer, older, forOld);
        } catch (StackOverflowError e) {
            throw SchemaException.tooDeep();
        }
        return new Compatibility(mode, Notes.merge(mode, forNew, forOld));
    }

    /** True only if no change breaks the readers that the mode protects, and none is undecided. */
    public boolean compatible() {
        return severity().compareTo(Severity.WARNING) <= 0;
    }

    /** The severity of the gravest change. */
    public Severity severity() {
        return changes.stream()
                .map(Change::severity)
                .max(Comparator.naturalOrder())
                .orElse(Severity.SAFE);
    }

    private static void compare(EventSchema writer, EventSchema reader, Notes notes) {
        if (writer instanceof AvroSchema written && reader instanceof AvroSchema read) {
            new AvroComparison(notes).compareRoots(written.schema(), read.schema());
        } else if (writer instanceof JsonSchema written && reader instanceof JsonSchema read) {
            new JsonComparison(written, read, notes).compareRoots();
        } else {
            throw new SchemaException("one is " + writer.format() + " and the other " + reader.format()
                    + "; give two versions of the same schema");
        }
    }
}
