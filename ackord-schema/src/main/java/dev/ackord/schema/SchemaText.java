package dev.ackord.schema;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;

/** Reads JSON within limits. */
final class SchemaText {
    static final int MAX_NESTING = 200;

    /** Refuses duplicate keys and trailing text, which two parsers might read differently. */
    static final ObjectReader STRICT_JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_NESTING)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build()
            .reader();

    private SchemaText() {}

    static JsonNode read(String text) {
        try {
            // Avro's own parser allows comments, and people use them.
            JsonNode tree =
                    STRICT_JSON.with(JsonReadFeature.ALLOW_JAVA_COMMENTS).readTree(text);
            if (tree.isMissingNode()) {
                throw new SchemaException("empty; expected an Avro schema or a JSON Schema");
            }
            return tree;
        } catch (StreamConstraintsException e) {
            throw new SchemaException(
                    "nested more than " + MAX_NESTING + " levels deep, or holds an overlong name or number", e);
        } catch (JsonProcessingException e) {
            String reason = e.getOriginalMessage()
                    .replaceFirst("(?s)( \\(start marker| \\(for | found after value|: enable `).*", "");
            throw new SchemaException("not valid JSON" + position(e) + ": " + reason, e);
        }
    }

    static String position(JsonProcessingException failure) {
        JsonLocation at = failure.getLocation();
        return at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    }
}
