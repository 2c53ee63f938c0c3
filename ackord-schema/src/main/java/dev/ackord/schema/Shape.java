package dev.ackord.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One alternative of a JSON Schema: a single type, and the subschemas that all apply to it. References, {@code allOf},
 * {@code anyOf}, {@code oneOf} and lists of types are multiplied out, so a schema is a list of shapes.
 *
 * @param exclusive whether it comes from a {@code oneOf}, which refuses a value that also fits another shape
 */
record Shape(Type type, List<JsonNode> parts, boolean exclusive) {
    private static final int MAX_SHAPES = 5_000;

    enum Type {
        NULL,
        BOOLEAN,
        INTEGER,
        NUMBER,
        STRING,
        ARRAY,
        OBJECT;

        boolean includes(Type other) {
            return this == other || (this == NUMBER && other == INTEGER);
        }

        boolean overlaps(Type other) {
            return includes(other) || other.includes(this);
        }

        boolean holds(JsonNode value) {
            return this == INTEGER
                    ? value.canConvertToExactIntegral()
                    : value.getNodeType().name().equals(name());
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The shapes of the values that pass all of {@code nodes}. */
    static List<Shape> of(JsonSchema schema, List<JsonNode> nodes) {
        List<Shape> shapes = Arrays.stream(Type.values())
                .filter(type -> type != Type.INTEGER)
                .map(type -> new Shape(type, List.of(), false))
                .toList();
        for (JsonNode node : nodes) {
            shapes = narrow(schema, shapes, node);
        }
        return shapes;
    }

    private static List<Shape> narrow(JsonSchema schema, List<Shape> wider, JsonNode node) {
        if (!node.isObject()) {
            return node.asBoolean() ? wider : List.of();
        }
        JsonNode target = schema.target(node);
        List<Shape> shapes = target == null ? wider : narrow(schema, wider, target);
        if (target != null && schema.isBareReference(node)) {
            return shapes;
        }
        boolean asserts = (target == null && node.has("$ref"))
                || node.properties().stream()
                        .anyMatch(entry -> Keywords.ASSERTING.contains(entry.getKey())
                                && !Keywords.COMBINING.contains(entry.getKey()));
        if (asserts) {
            shapes = shapes.stream().flatMap(shape -> shape.with(node).stream()).toList();
        }
        for (JsonNode part : node.path("allOf")) {
            shapes = narrow(schema, shapes, part);
        }
        shapes = branch(schema, shapes, node.path("anyOf"), false);
        return branch(schema, shapes, node.path("oneOf"), true);
    }

    private static List<Shape> branch(JsonSchema schema, List<Shape> shapes, JsonNode branches, boolean exclusive) {
        if (branches.isMissingNode()) {
            return shapes;
        }
        List<Shape> branched = new ArrayList<>();
        for (JsonNode branch : branches) {
            narrow(schema, shapes, branch)
                    .forEach(shape -> branched.add(new Shape(shape.type, shape.parts, shape.exclusive || exclusive)));
            if (branched.size() > MAX_SHAPES) {
                throw new SchemaException(
                        "its unions multiply to more than " + MAX_SHAPES + " alternatives for one value");
            }
        }
        return branched;
    }

    private Optional<Shape> with(JsonNode node) {
        JsonNode declared = node.path("type");
        Set<String> names = (declared.isArray() ? declared.valueStream() : Stream.of(declared))
                .map(JsonNode::asText)
                .collect(Collectors.toSet());
        boolean kept = declared.isMissingNode()
                || names.contains(type.toString())
                || (type == Type.INTEGER && names.contains("number"));
        if (!kept && !(type == Type.NUMBER && names.contains("integer"))) {
            return Optional.empty();
        }
        Shape shape = new Shape(
                kept ? type : Type.INTEGER,
                Stream.concat(parts.stream(), Stream.of(node)).toList(),
                exclusive);
        return shape.listed().filter(List::isEmpty).isPresent() ? Optional.empty() : Optional.of(shape);
    }

    /** The values that an {@code enum} or {@code const} lists. Other keywords may rule some of them out. */
    Optional<List<JsonNode>> listed() {
        return Stream.concat(values("const").map(Stream::of), values("enum").map(JsonNode::valueStream))
                .findFirst()
                .map(values -> values.filter(type::holds).toList());
    }

    /** Every value that it may have, where they can be counted. */
    Optional<List<JsonNode>> finiteValues() {
        return listed().or(() -> switch (type) {
            case NULL -> Optional.of(List.of(NullNode.instance));
            case BOOLEAN -> Optional.of(List.of(BooleanNode.TRUE, BooleanNode.FALSE));
            default -> Optional.empty();
        });
    }

    Stream<JsonNode> values(String keyword) {
        return parts.stream().filter(part -> part.has(keyword)).map(part -> part.get(keyword));
    }

    Set<String> required() {
        return values("required")
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::asText)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The properties that it describes or requires. */
    Set<String> declared() {
        Set<String> names = new LinkedHashSet<>();
        values("properties").forEach(properties -> properties.fieldNames().forEachRemaining(names::add));
        names.addAll(required());
        return names;
    }

    /** The properties that only its conditional keywords mention, which a writer may send too. */
    Set<String> mentioned() {
        Set<String> names = new LinkedHashSet<>();
        Stream.of("if", "then", "else", "dependentSchemas", "dependencies")
                .flatMap(this::values)
                .forEach(condition -> {
                    condition
                            .findValues("properties")
                            .forEach(properties -> properties.fieldNames().forEachRemaining(names::add));
                    condition.findValues("required").forEach(list -> list.forEach(name -> names.add(name.asText())));
                });
        Stream.of("dependentRequired", "dependencies")
                .flatMap(this::values)
                .flatMap(JsonNode::valueStream)
                .filter(JsonNode::isArray)
                .forEach(list -> list.forEach(name -> names.add(name.asText())));
        names.removeAll(declared());
        return names;
    }

    /** The subschemas that apply to a property, declared or not. */
    List<JsonNode> property(String name) {
        return parts.stream()
                .map(part -> part.path("properties").has(name)
                        ? part.path("properties").get(name)
                        : additional(part))
                .filter(node -> !node.isMissingNode())
                .toList();
    }

    /** The subschemas that apply to the properties that it does not declare. */
    List<JsonNode> otherProperties() {
        return parts.stream()
                .map(Shape::additional)
                .filter(node -> !node.isMissingNode())
                .toList();
    }

    /** Whether a writer sends undeclared properties: only where it gives them a schema, as a map does. */
    boolean isMap() {
        return otherProperties().stream().anyMatch(Keywords::anyIn);
    }

    /** The subschemas that apply to every item. */
    List<JsonNode> items() {
        return parts.stream()
                .filter(part -> part.has("items")
                        && !part.has("prefixItems")
                        && !part.get("items").isArray())
                .map(part -> part.get("items"))
                .toList();
    }

    private static JsonNode additional(JsonNode part) {
        return part.has("patternProperties") ? MissingNode.getInstance() : part.path("additionalProperties");
    }
}
