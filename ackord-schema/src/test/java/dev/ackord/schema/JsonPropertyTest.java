package dev.ackord.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.ackord.schema.Change.Severity;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class JsonPropertyTest {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final SchemaRegistry VALIDATORS =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final int SEEDS = Integer.getInteger("seeds", 300);

    @Test
    void compatibleMeansNoValidRecordIsRefusedAndBreakingMeansOneIs() {
        Map<Severity, Integer> verdicts = new EnumMap<>(Severity.class);
        int withoutWitness = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            JsonNode older = new Versions(seed, 0).document();
            JsonNode newer = new Versions(seed, 1).document();
            EventSchema parsedOlder = EventSchema.parse(older.toString());
            EventSchema parsedNewer = EventSchema.parse(newer.toString());
            for (Mode mode : List.of(Mode.BACKWARD, Mode.FORWARD)) {
                Compatibility verdict = Compatibility.between(parsedOlder, parsedNewer, mode);
                int tries = verdict.severity() == Severity.BREAKING ? 2_000 : 60;
                JsonNode refused =
                        mode == Mode.BACKWARD ? refused(older, newer, seed, tries) : refused(newer, older, seed, tries);

                if (verdict.compatible()) {
                    assertThat(refused)
                            .as("seed %d%n%s%n%s%n%s", seed, older, newer, verdict)
                            .isNull();
                } else if (verdict.severity() == Severity.BREAKING && refused == null) {
                    withoutWitness++;
                }
                verdicts.merge(older.equals(newer) ? Severity.SAFE : verdict.severity(), 1, Integer::sum);
            }
        }
        assertThat(verdicts.get(Severity.WARNING)).isGreaterThan(SEEDS / 10);
        assertThat(verdicts.get(Severity.BREAKING)).isGreaterThan(SEEDS / 5);
        // Sampling misses rare records, and the generator makes some schemas that no record satisfies.
        assertThat(withoutWitness).isLessThan(verdicts.get(Severity.BREAKING) / 10);
    }

    /** A record that is valid for the writer, holds only what it declares, and is refused by the reader. */
    private static JsonNode refused(JsonNode writer, JsonNode reader, int seed, int tries) {
        Schema writing = VALIDATORS.getSchema(writer);
        Schema reading = VALIDATORS.getSchema(reader);
        var random = new SplittableRandom(seed);
        for (int i = 0; i < tries; i++) {
            JsonNode record = valueOf(writer, writer, random, 0);
            if (writing.validate(record).isEmpty() && !reading.validate(record).isEmpty()) {
                return record;
            }
        }
        return null;
    }

    private static JsonNode valueOf(JsonNode root, JsonNode schema, SplittableRandom random, int depth) {
        if (depth > 8) {
            return JSON.nullNode();
        }
        if (schema.has("$ref")) {
            return valueOf(root, root.at(schema.get("$ref").asText().substring(1)), random, depth + 1);
        }
        for (String union : List.of("anyOf", "oneOf")) {
            if (schema.has(union)) {
                return valueOf(root, pick(schema.get(union), random), random, depth);
            }
        }
        if (schema.has("allOf")) {
            ObjectNode merged = JSON.objectNode();
            for (JsonNode part : schema.get("allOf")) {
                if (valueOf(root, part, random, depth) instanceof ObjectNode properties) {
                    merged.setAll(properties);
                }
            }
            return merged;
        }
        if (schema.has("enum")) {
            return pick(schema.get("enum"), random);
        }
        JsonNode type = schema.get("type");
        return switch ((type.isArray() ? pick(type, random) : type).asText()) {
            case "null" -> JSON.nullNode();
            case "boolean" -> JSON.booleanNode(random.nextBoolean());
            case "integer" -> JSON.numberNode(random.nextInt(-1, 9));
            case "number" -> JSON.numberNode(random.nextInt(-2, 18) / 2.0);
            case "string" -> JSON.textNode("z".repeat(random.nextInt(5)));
            case "array" -> {
                ArrayNode array = JSON.arrayNode();
                for (int i = random.nextInt(4); i > 0; i--) {
                    array.add(valueOf(root, schema.get("items"), random, depth + 1));
                }
                yield array;
            }
            default -> {
                ObjectNode object = JSON.objectNode();
                for (String name : List.of("a", "b", "c", "kind", "other")) {
                    JsonNode property = schema.path("properties").has(name)
                            ? schema.get("properties").get(name)
                            : schema.path("additionalProperties");
                    boolean required = schema.path("required").toString().contains('"' + name + '"');
                    if (property.isObject() && (required || random.nextBoolean())) {
                        object.set(name, valueOf(root, property, random, depth + 1));
                    }
                }
                yield object;
            }
        };
    }

    private static JsonNode pick(JsonNode choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Makes schemas from choices that depend on their place. Version 1 makes a few of them differently. */
    private record Versions(int seed, int version) {
        int choose(String place, int bound) {
            var random = new SplittableRandom(seed * 1_000_003L + place.hashCode());
            int first = random.nextInt(bound);
            return version == 1 && random.nextInt(12) == 0 ? random.nextInt(bound) : first;
        }

        JsonNode document() {
            ObjectNode root = object("root", 1);
            root.putObject("$defs").set("shared", object("shared", 0));
            return root;
        }

        ObjectNode object(String place, int depth) {
            ObjectNode schema = JSON.objectNode().put("type", "object");
            ObjectNode properties = schema.putObject("properties");
            ArrayNode required = schema.putArray("required");
            for (String name : List.of("a", "b", "c")) {
                if (choose(place + name + "present", 3) > 0) {
                    ObjectNode type = type(place + name, depth - 1);
                    properties.set(name, type);
                    if (choose(place + name + "required", 3) == 0 && !type.has("$ref")) {
                        required.add(name);
                    }
                }
            }
            switch (choose(place + "others", 8)) {
                case 0 -> schema.put("additionalProperties", false);
                case 1 -> schema.set("additionalProperties", type(place + "others", -1));
                default -> {}
            }
            return schema;
        }

        ObjectNode type(String place, int depth) {
            ObjectNode schema = JSON.objectNode();
            switch (choose(place + "kind", depth < 0 ? 6 : 13)) {
                case 0 -> limit(limit(schema.put("type", "string"), place, "minLength", 0), place, "maxLength", 2);
                case 1 ->
                    limit(limit(schema.put("type", "integer"), place, "exclusiveMinimum", 0), place, "multipleOf", 1);
                case 2 -> limit(limit(schema.put("type", "number"), place, "minimum", 0), place, "maximum", 4);
                case 3 ->
                    schema.putArray("enum")
                            .add("z")
                            .add("v" + choose(place + "value", 2))
                            .add(3);
                case 4 ->
                    schema.putArray("type")
                            .add("null")
                            .add(List.of("string", "boolean", "integer").get(choose(place + "nullable", 3)));
                case 5 -> schema.put("$ref", choose(place + "target", 3) == 0 ? "#" : "#/$defs/shared");
                case 6 ->
                    limit(schema.put("type", "array"), place, "maxItems", 1).set("items", type(place + "i", depth - 1));
                case 7, 8 -> schema.setAll(object(place, depth));
                case 9, 10 ->
                    schema.putArray(choose(place + "union", 2) == 0 ? "anyOf" : "oneOf")
                            .add(type(place + "x", -1))
                            .add(type(place + "y", -1));
                case 11 -> schema.putArray("allOf").add(object(place + "x", 0)).add(object(place + "y", 0));
                default -> {
                    ArrayNode variants = schema.putArray("oneOf");
                    for (int i = 0; i < 2 + choose(place + "variants", 2); i++) {
                        ObjectNode variant = object(place + i, 0);
                        variant.withObjectProperty("properties")
                                .putObject("kind")
                                .putArray("enum")
                                .add("k" + i);
                        variant.withArrayProperty("required").add("kind");
                        variants.add(variant);
                    }
                }
            }
            return schema;
        }

        ObjectNode limit(ObjectNode schema, String place, String keyword, int least) {
            int choice = choose(place + keyword, 4);
            return choice < 2 ? schema.put(keyword, least + choice) : schema;
        }
    }
}
