package dev.ackord.schema;

import dev.ackord.schema.Change.Kind;
import dev.ackord.schema.Change.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one group of readers meets in the other version's records. A comparison runs once for each group. Both runs word
 * a change from old to new, so their notes on the same change are equal and merge into one.
 */
final class Notes {
    private record Subject(String path, Kind kind, String detail) {}

    private record Note(Subject subject, Severity severity) {}

    private final Readers readers;
    private final List<Note> notes = new ArrayList<>();

    Notes(Readers readers) {
        this.readers = readers;
    }

    Readers readers() {
        return readers;
    }

    void add(String path, Kind kind, Severity severity, String detail) {
        notes.add(new Note(new Subject(path, kind, detail), severity));
    }

    void undecided(String path, String reason) {
        add(path, Kind.UNDECIDED, Severity.UNDECIDED, reason);
    }

    /** Notes a change of one thing, worded "from OLD to NEW". */
    void changed(String path, Kind kind, Severity severity, String what, Object writers, Object readers) {
        add(
                path,
                kind,
                severity,
                what + " from " + this.readers.before(writers, readers) + " to "
                        + this.readers.after(writers, readers));
    }

    /** Notes a field that one version alone has. */
    void loneField(String path, boolean inReader, boolean required, Severity severity) {
        if (inReader != (readers == Readers.NEW)) {
            add(path, Kind.FIELD_REMOVED, severity, "old readers no longer get its value");
        } else if (required) {
            add(path, Kind.REQUIRED_FIELD_ADDED, severity, "old records do not have it");
        } else {
            add(path, Kind.OPTIONAL_FIELD_ADDED, severity, "old records may leave it out");
        }
    }

    /** Notes an enum value that the writer may send and the reader does not know. */
    void unknownValue(String path, Object value, Severity severity) {
        add(path, readers.before(Kind.ENUM_VALUE_REMOVED, Kind.ENUM_VALUE_ADDED), severity, value.toString());
    }

    int size() {
        return notes.size();
    }

    /** Forgets all but the first {@code size} notes, and says how many of those forgotten stood against a read. */
    long forgetAfter(int size) {
        List<Note> later = notes.subList(size, notes.size());
        long obstacles = later.stream().filter(Notes::isObstacle).count();
        later.clear();
        return obstacles;
    }

    boolean anyObstacleAfter(int size) {
        return notes.subList(size, notes.size()).stream().anyMatch(Notes::isObstacle);
    }

    static List<Change> merge(Mode mode, Notes... runs) {
        Map<Subject, Change> changes = new LinkedHashMap<>();
        for (Notes run : runs) {
            for (Note note : run.notes) {
                changes.merge(note.subject(), run.changeOf(note, mode), Notes::graver);
            }
        }
        return changes.values().stream()
                .sorted(Comparator.comparing(Change::severity).reversed().thenComparing(Change::path))
                .toList();
    }

    private Change changeOf(Note note, Mode mode) {
        Subject subject = note.subject();
        boolean removal = subject.kind() == Kind.FIELD_REMOVED || subject.kind() == Kind.ENUM_VALUE_REMOVED;
        Severity severity = isObstacle(note)
                ? (mode.protects(readers) ? note.severity() : Severity.WARNING)
                : (removal ? Severity.WARNING : note.severity());
        return new Change(
                subject.path(),
                subject.kind(),
                isObstacle(note) ? Set.of(readers) : Set.of(),
                severity,
                subject.detail());
    }

    private static Change graver(Change one, Change other) {
        Set<Readers> breaks = EnumSet.noneOf(Readers.class);
        breaks.addAll(one.breaks());
        breaks.addAll(other.breaks());
        Severity severity = Collections.max(List.of(one.severity(), other.severity()));
        return new Change(one.path(), one.kind(), Collections.unmodifiableSet(breaks), severity, one.detail());
    }

    private static boolean isObstacle(Note note) {
        return note.severity().compareTo(Severity.UNDECIDED) >= 0;
    }
}
