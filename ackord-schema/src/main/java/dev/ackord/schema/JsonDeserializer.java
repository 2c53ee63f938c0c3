package dev.ackord.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Error;
import com.networknt.schema.path.NodePath;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Validates JSON before another deserializer sees it. The libraries' own messages quote the record, so none is used. */
record JsonDeserializer<T>(JsonSchema schema, Deserializer<T> delegate) implements Deserializer<T> {
    private static final int MAX_ERRORS_NAMED = 5;

    @Override
    public void configure(Map<String, ?> configs, boolean isKey) {
        delegate.configure(configs, isKey);
    }

    @Override
    public T deserialize(String topic, byte @Nullable [] data) {
        validate(data);
        return delegate.deserialize(topic, data);
    }

    @Override
    public T deserialize(String topic, Headers headers, byte @Nullable [] data) {
        validate(data);
        return delegate.deserialize(topic, headers, data);
    }

    @Override
    public void close() {
        delegate.close();
    }

    private void validate(byte @Nullable [] data) {
        List<Error> errors = data == null ? List.of() : errorsIn(parse(data));
        if (!errors.isEmpty()) {
            throw new SerializationException("The record does not fit its JSON Schema: "
                    + errors.stream()
                            .map(this::describe)
                            .distinct()
                            .limit(MAX_ERRORS_NAMED)
                            .collect(Collectors.joining("; ")));
        }
    }

    private static JsonNode parse(byte[] data) {
        JsonNode value;
        try {
            value = SchemaText.STRICT_JSON.readTree(data);
        } catch (StreamConstraintsException e) {
            throw new SerializationException("The record is nested more than " + SchemaText.MAX_NESTING
                    + " levels deep, or holds an overlong value");
        } catch (IOException e) {
            throw new SerializationException("The record is not valid JSON"
                    + (e instanceof JsonProcessingException at ? SchemaText.position(at) : ""));
        }
        if (value.isMissingNode()) {
            throw new SerializationException("The record is empty, which is not valid JSON");
        }
        return value;
    }

    private List<Error> errorsIn(JsonNode value) {
        try {
            return schema.validator().validate(value);
        } catch (RuntimeException | StackOverflowError e) {
            throw new SerializationException(
                    "The record could not be validated: " + e.getClass().getName());
        }
    }

    private String describe(Error error) {
        String path = Paths.ROOT;
        NodePath location = error.getInstanceLocation();
        for (int i = 0; i < location.getNameCount(); i++) {
            path = location.getElement(i) instanceof Integer index
                    ? path + "[" + index + "]"
                    : property(path, location.getName(i));
        }
        return (error.getProperty() == null ? path : property(path, error.getProperty())) + " fails \""
                + error.getKeyword() + "\"";
    }

    /** A name that the schema does not declare, such as a map's key, is part of the payload. */
    private String property(String parent, String name) {
        return schema.declares(name) ? Paths.field(parent, name) : Paths.anyKey(parent);
    }
}
