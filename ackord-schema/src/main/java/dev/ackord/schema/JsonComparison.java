package dev.ackord.schema;

import static dev.ackord.schema.Change.Severity.BREAKING;
import static dev.ackord.schema.Change.Severity.SAFE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ackord.schema.Change.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Asks whether every value that a writer's JSON Schema allows passes a reader's, given that a writer sends only the
 * properties it declares. That is undecidable in practice, so whatever cannot be shown is noted as undecided.
 */
final class JsonComparison {
    private final JsonSchema writer;
    private final JsonSchema reader;
    private final Notes notes;
    private final Visits visits = new Visits();

    JsonComparison(JsonSchema writer, JsonSchema reader, Notes notes) {
        this.writer = writer;
        this.reader = reader;
        this.notes = notes;
    }

    void compareRoots() {
        compare(Paths.ROOT, List.of(writer.root()), List.of(reader.root()));
    }

    private void compare(String path, List<JsonNode> writerNodes, List<JsonNode> readerNodes) {
        if (readerNodes.isEmpty() || Sameness.ofAll(writer, writerNodes, reader, readerNodes)) {
            return;
        }
        List<Shape> writes = Shape.of(writer, writerNodes);
        List<Shape> reads = Shape.of(reader, readerNodes);
        List<String> unfollowed = Stream.concat(unfollowed(writer, writes), unfollowed(reader, reads))
                .distinct()
                .toList();
        if (!unfollowed.isEmpty()) {
            unfollowed.forEach(reference -> notes.undecided(path, reference + " is not followed"));
            return;
        }
        for (Shape written : writes) {
            Optional<List<JsonNode>> values = written.finiteValues();
            boolean typeFits = values.isPresent()
                    ? compareValues(path, values.get(), writerNodes, readerNodes, reads)
                    : compareWithAlternatives(path, written, reads);
            if (!typeFits) {
                notes.changed(path, Kind.TYPE_CHANGED, BREAKING, "type", describe(writes), describe(reads));
            }
        }
    }

    private static Stream<String> unfollowed(JsonSchema schema, List<Shape> shapes) {
        return shapes.stream()
                .flatMap(shape -> shape.parts().stream())
                .flatMap(part -> Stream.concat(
                                Keywords.DYNAMIC.stream(),
                                schema.target(part) == null ? Stream.of("$ref") : Stream.empty())
                        .filter(part::has)
                        .map(keyword -> keyword + " " + part.get(keyword).asText()));
    }

    /** Puts each value to the real validators, and returns false if one is refused for its type. */
    private boolean compareValues(
            String path,
            List<JsonNode> values,
            List<JsonNode> writerNodes,
            List<JsonNode> readerNodes,
            List<Shape> reads) {
        boolean typeFits = true;
        for (JsonNode value : values) {
            visits.step();
            try {
                if (accept(writer, writerNodes, value) && !accept(reader, readerNodes, value)) {
                    if (reads.stream().anyMatch(read -> read.type().holds(value))) {
                        notes.unknownValue(path, value, BREAKING);
                    } else {
                        typeFits = false;
                    }
                }
            } catch (com.networknt.schema.SchemaException e) {
                notes.undecided(path, "whether " + value + " is allowed depends on another document");
            }
        }
        return typeFits;
    }

    private static boolean accept(JsonSchema schema, List<JsonNode> nodes, JsonNode value) {
        return nodes.stream().allMatch(node -> schema.accepts(node, value));
    }

    /** Compares a shape with the reader's alternative that suits it best, and returns false if none has its type. */
    private boolean compareWithAlternatives(String path, Shape written, List<Shape> reads) {
        List<Shape> overlapping = reads.stream()
                .filter(read -> read.type().overlaps(written.type()))
                .toList();
        List<Shape> candidates = overlapping.stream()
                .filter(read -> read.type().includes(written.type()))
                .toList();
        if (candidates.isEmpty()) {
            return false;
        }
        if (overlapping.size() == 1) {
            compareShapes(path, written, candidates.get(0));
            return true;
        }
        candidates =
                candidates.stream().filter(read -> !tagsDiffer(written, read)).toList();
        if (candidates.isEmpty()) {
            notes.add(
                    path,
                    Kind.TYPE_CHANGED,
                    BREAKING,
                    notes.readers().before("alternative removed: ", "alternative added: ") + tags(written));
            return true;
        }
        Shape best = candidates.stream()
                .map(read -> trial(path, written, read))
                .min(Comparator.comparingLong(Trial::obstacles))
                .orElseThrow()
                .read();
        int notesBefore = notes.size();
        int visitsBefore = visits.size();
        compareShapes(path, written, best);
        List<Shape> rivals =
                overlapping.stream().filter(read -> !neverFits(written, read)).toList();
        if (notes.anyObstacleAfter(notesBefore) && rivals.stream().anyMatch(rival -> !rival.equals(best))) {
            notes.forgetAfter(notesBefore);
            visits.forgetAfter(visitsBefore);
            notes.undecided(path, "no one alternative takes every " + written.type() + ", though together they might");
        } else if (rivals.size() > 1 && rivals.stream().anyMatch(Shape::exclusive)) {
            notes.undecided(path, "a value might fit more than one alternative of oneOf");
        }
        return true;
    }

    private record Trial(Shape read, long obstacles) {}

    private Trial trial(String path, Shape written, Shape read) {
        int notesBefore = notes.size();
        int visitsBefore = visits.size();
        compareShapes(path, written, read);
        visits.forgetAfter(visitsBefore);
        return new Trial(read, notes.forgetAfter(notesBefore));
    }

    private boolean neverFits(Shape written, Shape read) {
        boolean sendsOnlyDeclared = written.type() == Shape.Type.OBJECT
                && !written.isMap()
                && written.mentioned().isEmpty();
        return tagsDiffer(written, read)
                || (sendsOnlyDeclared && !written.declared().containsAll(read.required()));
    }

    /** Whether a property that the writer always sends, such as "kind", has only values that the reader's refuses. */
    private boolean tagsDiffer(Shape written, Shape read) {
        visits.step();
        return written.type() == Shape.Type.OBJECT
                && written.required().stream()
                        .anyMatch(name -> tag(written, name)
                                .filter(values ->
                                        values.stream().noneMatch(value -> mayAccept(read.property(name), value)))
                                .isPresent());
    }

    private boolean mayAccept(List<JsonNode> readerNodes, JsonNode value) {
        try {
            return accept(reader, readerNodes, value);
        } catch (com.networknt.schema.SchemaException dependsOnAnotherDocument) {
            return true;
        }
    }

    private Optional<List<JsonNode>> tag(Shape written, String property) {
        List<Shape> shapes = Shape.of(writer, written.property(property));
        return shapes.size() == 1 ? shapes.get(0).listed() : Optional.empty();
    }

    private String tags(Shape written) {
        return written.required().stream()
                .flatMap(name -> tag(written, name).map(values -> name + " in " + values).stream())
                .collect(Collectors.joining(", "));
    }

    private void compareShapes(String path, Shape written, Shape read) {
        visits.visit(List.of(written.type(), identities(written), identities(read)), () -> {
            compareUnmodelled(path, written, read);
            read.listed().ifPresent(values -> {
                if (written.type() == Shape.Type.INTEGER
                        && written.values("maximum").findAny().isPresent()) {
                    notes.undecided(path, "a range of integers is set against a list of them");
                } else {
                    notes.changed(path, Kind.CONSTRAINT_CHANGED, BREAKING, "values", "any " + written.type(), values);
                }
            });
            new Constraints(path, written, read, notes).compare();
            if (written.type() == Shape.Type.ARRAY) {
                compare(Paths.anyItem(path), written.items(), read.items());
            } else if (written.type() == Shape.Type.OBJECT) {
                compareProperties(path, written, read);
            }
        });
    }

    private void compareUnmodelled(String path, Shape written, Shape read) {
        for (List<String> group : Keywords.SELF_CONTAINED) {
            List<JsonNode> kept = partsWith(written, group);
            List<JsonNode> needed = partsWith(read, group);
            if (kept.size() != needed.size()
                    || !needed.stream()
                            .allMatch(part -> kept.stream()
                                    .anyMatch(own -> Sameness.ofKeywords(group, writer, own, reader, part)))) {
                notes.undecided(path, String.join("/", group) + " changed");
            }
        }
        for (Shape shape : List.of(written, read)) {
            Keywords.ENTANGLED.stream()
                    .filter(keyword -> shape.values(keyword).findAny().isPresent())
                    .forEach(keyword -> notes.undecided(path, "a change beside " + keyword + " is not analysed"));
            if (shape.values("items").anyMatch(JsonNode::isArray)) {
                notes.undecided(path, "a change to a tuple is not analysed");
            }
        }
    }

    private void compareProperties(String path, Shape written, Shape read) {
        Set<String> sent = written.declared();
        Set<String> known = read.declared();
        Set<String> alwaysSent = written.required();
        Set<String> needed = read.required();
        for (String name : known) {
            String at = Paths.field(path, name);
            boolean missing = needed.contains(name) && !alwaysSent.contains(name);
            if (!sent.contains(name)) {
                notes.loneField(at, true, needed.contains(name), missing ? BREAKING : SAFE);
            } else if (missing) {
                notes.add(
                        at,
                        notes.readers().after(Kind.FIELD_MADE_OPTIONAL, Kind.FIELD_MADE_REQUIRED),
                        BREAKING,
                        notes.readers().before("old", "new") + " records may leave it out");
            }
            if (sent.contains(name) || written.isMap()) {
                compare(at, written.property(name), read.property(name));
            }
        }
        for (String name : sent) {
            if (!known.contains(name)) {
                compareUnknownProperty(
                        Paths.field(path, name),
                        alwaysSent.contains(name),
                        written.property(name),
                        read.property(name));
            }
        }
        written.mentioned()
                .forEach(name -> compare(Paths.field(path, name), written.property(name), read.property(name)));
        if (written.isMap()) {
            compare(Paths.anyKey(path), written.otherProperties(), read.otherProperties());
        }
    }

    private void compareUnknownProperty(
            String path, boolean required, List<JsonNode> writerNodes, List<JsonNode> readerNodes) {
        boolean refused = Shape.of(reader, readerNodes).isEmpty()
                && !Shape.of(writer, writerNodes).isEmpty();
        notes.loneField(path, false, required, refused ? BREAKING : SAFE);
        if (refused) {
            notes.add(
                    path,
                    Kind.CONSTRAINT_CHANGED,
                    BREAKING,
                    "the " + notes.readers().before("new", "old") + " schema has additionalProperties: false");
        } else {
            compare(path, writerNodes, readerNodes);
        }
    }

    private static List<JsonNode> partsWith(Shape shape, List<String> keywords) {
        return shape.parts().stream()
                .filter(part -> keywords.stream().anyMatch(part::has))
                .toList();
    }

    private static List<Identity> identities(Shape shape) {
        return shape.parts().stream().map(Identity::new).distinct().toList();
    }

    private static String describe(List<Shape> shapes) {
        return shapes.isEmpty()
                ? "nothing"
                : shapes.stream()
                        .map(shape -> shape.type().toString())
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(" or "));
    }
}
