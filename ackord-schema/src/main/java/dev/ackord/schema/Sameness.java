package dev.ackord.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whether subschemas of two documents assert the same, annotations aside and references followed. */
final class Sameness {
    private final JsonSchema left;
    private final JsonSchema right;
    private final Set<List<Identity>> assumed = new HashSet<>();

    private Sameness(JsonSchema left, JsonSchema right) {
        this.left = left;
        this.right = right;
    }

    static boolean ofAll(JsonSchema left, List<JsonNode> some, JsonSchema right, List<JsonNode> others) {
        Sameness sameness = new Sameness(left, right);
        return some.size() == others.size()
                && IntStream.range(0, some.size()).allMatch(i -> sameness.same(some.get(i), others.get(i)));
    }

    static boolean ofKeywords(List<String> keywords, JsonSchema left, JsonNode one, JsonSchema right, JsonNode other) {
        Sameness sameness = new Sameness(left, right);
        return keywords.stream().allMatch(keyword -> sameness.same(keyword, one.path(keyword), other.path(keyword)));
    }

    private boolean same(JsonNode one, JsonNode other) {
        if (one.isArray() && other.isArray()) {
            return one.size() == other.size()
                    && IntStream.range(0, one.size()).allMatch(i -> same(one.get(i), other.get(i)));
        }
        if (!one.isObject() || !other.isObject()) {
            return one.equals(other);
        }
        if (!assumed.add(List.of(new Identity(one), new Identity(other)))) {
            return true;
        }
        return sameTargets(one, other)
                && Keywords.DYNAMIC.stream().noneMatch(one::has)
                && Stream.concat(one.propertyStream(), other.propertyStream().filter(entry -> !one.has(entry.getKey())))
                        .map(Map.Entry::getKey)
                        .filter(keyword -> Keywords.ASSERTING.contains(keyword) && !keyword.equals("$ref"))
                        .allMatch(keyword -> same(keyword, one.path(keyword), other.path(keyword)));
    }

    private boolean sameTargets(JsonNode one, JsonNode other) {
        if (!one.has("$ref") && !other.has("$ref")) {
            return true;
        }
        JsonNode target = left.target(one);
        JsonNode otherTarget = right.target(other);
        return target != null
                && otherTarget != null
                && left.isBareReference(one) == right.isBareReference(other)
                && same(target, otherTarget);
    }

    private boolean same(String keyword, JsonNode one, JsonNode other) {
        if (Keywords.NAMING.contains(keyword)) {
            return one.size() == other.size()
                    && one.properties().stream().allMatch(entry -> same(entry.getValue(), other.path(entry.getKey())));
        }
        return Keywords.holdsSubschemas(keyword) ? same(one, other) : one.equals(other);
    }
}
