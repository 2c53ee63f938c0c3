package dev.ackord.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import org.apache.avro.Schema;

/** A parsed Avro schema. */
record AvroSchema(Schema schema) implements EventSchema {
    private static final Set<String> TYPES_ONLY_IN_AVRO =
            Set.of("record", "error", "enum", "fixed", "map", "int", "long", "float", "double", "bytes");

    static boolean recognises(JsonNode tree) {
        if (!tree.isObject()) {
            return tree.isTextual() || tree.isArray();
        }
        if (tree.has("$schema") || tree.has("properties")) {
            return false;
        }
        String type = tree.path("type").asText();
        return TYPES_ONLY_IN_AVRO.contains(type)
                || tree.has("fields")
                || tree.has("logicalType")
                || (type.equals("array") && recognises(tree.path("items")));
    }

    static AvroSchema of(JsonNode tree) {
        try {
            return new AvroSchema(new Schema.Parser().parse(tree.toString()));
        } catch (RuntimeException e) {
            // Avro reports some mistakes, such as an unknown type name, with plain Java exceptions.
            throw new SchemaException("not a valid Avro schema: " + e.getMessage(), e);
        }
    }

    @Override
    public String format() {
        return "Avro";
    }
}
