package dev.ackord.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** JSON Schema's keywords, grouped by how the comparison treats them. */
final class Keywords {
    /** Not modelled, but each group stands alone: whatever passes it in one schema passes an equal one in another. */
    static final List<List<String>> SELF_CONTAINED = List.of(
            List.of("not"),
            List.of("if", "then", "else"),
            List.of("dependencies", "dependentRequired", "dependentSchemas"),
            List.of("propertyNames"),
            List.of("contains", "minContains", "maxContains"),
            List.of("nullable"));

    /** Not modelled, and their meaning depends on the keywords around them. */
    static final List<String> ENTANGLED =
            List.of("patternProperties", "unevaluatedProperties", "prefixItems", "additionalItems", "unevaluatedItems");

    /** Their target is known only while a value is validated. */
    static final List<String> DYNAMIC = List.of("$dynamicRef", "$recursiveRef");

    /** Those that combine other subschemas, and say nothing themselves. */
    static final Set<String> COMBINING = Set.of("$ref", "allOf", "anyOf", "oneOf");

    /** Those whose value maps names to subschemas. */
    static final Set<String> NAMING = Set.of("properties", "patternProperties", "dependentSchemas", "dependencies");

    private static final List<String> FOR_SAME_VALUE =
            List.of("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas", "dependencies");

    private static final List<String> FOR_PARTS = List.of(
            "properties",
            "patternProperties",
            "additionalProperties",
            "unevaluatedProperties",
            "propertyNames",
            "items",
            "prefixItems",
            "additionalItems",
            "unevaluatedItems",
            "contains");

    private static final List<String> PLAIN = List.of(
            "type",
            "enum",
            "const",
            "required",
            "format",
            "pattern",
            "multipleOf",
            "uniqueItems",
            "minimum",
            "maximum",
            "exclusiveMinimum",
            "exclusiveMaximum",
            "minLength",
            "maxLength",
            "minItems",
            "maxItems",
            "minProperties",
            "maxProperties",
            "minContains",
            "maxContains",
            "dependentRequired",
            "nullable");

    /** All that can make a value invalid. The rest are annotations. */
    static final Set<String> ASSERTING = Stream.of(FOR_SAME_VALUE, FOR_PARTS, PLAIN, DYNAMIC, List.of("$ref"))
            .flatMap(List::stream)
            .collect(Collectors.toUnmodifiableSet());

    private Keywords() {}

    static boolean anyIn(JsonNode node) {
        return node.has("$schema") || ASSERTING.stream().anyMatch(node::has);
    }

    static boolean holdsSubschemas(String keyword) {
        return FOR_SAME_VALUE.contains(keyword) || FOR_PARTS.contains(keyword);
    }

    static List<JsonNode> subschemasForSameValue(JsonNode node) {
        return subschemas(node, FOR_SAME_VALUE);
    }

    static List<JsonNode> subschemasForParts(JsonNode node) {
        return subschemas(node, FOR_PARTS);
    }

    private static List<JsonNode> subschemas(JsonNode node, List<String> keywords) {
        List<JsonNode> found = new ArrayList<>();
        for (String keyword : keywords) {
            JsonNode value = node.path(keyword);
            if (value.isArray() || NAMING.contains(keyword)) {
                value.forEach(found::add);
            } else if (value.isObject()) {
                found.add(value);
            }
        }
        return found;
    }
}
