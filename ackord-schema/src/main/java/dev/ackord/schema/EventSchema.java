package dev.ackord.schema;

import com.fasterxml.jackson.databind.JsonNode;

/** An Avro schema or a JSON Schema. Parsing one never opens a file or an address that it names. */
public sealed interface EventSchema permits AvroSchema, JsonSchema {

    /**
     * Parses a schema, and tells its format by its keywords.
     *
     * @throws SchemaException if the text is neither a valid Avro schema nor a valid JSON Schema
     */
    static EventSchema parse(String text) {
        JsonNode tree = SchemaText.read(text);
        try {
            return AvroSchema.recognises(tree) ? AvroSchema.of(tree) : new JsonSchema(tree);
        } catch (StackOverflowError e) {
            throw SchemaException.tooDeep();
        }
    }

    /** "Avro" or "JSON Schema". */
    String format();
}
