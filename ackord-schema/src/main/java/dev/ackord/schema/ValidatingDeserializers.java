package dev.ackord.schema;

import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * Deserializers that refuse a record which does not fit a schema, so that a listener dead-letters it at once.
 *
 * <p>They throw a {@link SerializationException} that names the failing path. It holds nothing from the record and has
 * no cause, since it ends up in logs and headers. A tombstone is not validated. Workers may share one deserializer.
 */
public final class ValidatingDeserializers {
    private ValidatingDeserializers() {}

    /** Checks JSON against a JSON Schema, and hands the bytes that pass to {@code delegate}. */
    public static <T> Deserializer<T> json(EventSchema schema, Deserializer<T> delegate) {
        if (!(schema instanceof JsonSchema json)) {
            throw new SchemaException("expected a JSON Schema, but got " + schema.format());
        }
        if (!json.remoteReferences().isEmpty()) {
            throw new SchemaException(
                    "references to other documents are not fetched; copy " + json.remoteReferences() + " into $defs");
        }
        return new JsonDeserializer<>(json, delegate);
    }

    /** Reads Avro's plain binary encoding. */
    public static Deserializer<GenericRecord> avro(EventSchema schema) {
        return avro(schema, schema);
    }

    /** Reads Avro's plain binary encoding that was written with one schema, and resolves it to another. */
    public static Deserializer<GenericRecord> avro(EventSchema writer, EventSchema reader) {
        return new AvroDeserializer(recordSchema(writer), recordSchema(reader));
    }

    private static org.apache.avro.Schema recordSchema(EventSchema schema) {
        if (schema instanceof AvroSchema avro && avro.schema().getType() == org.apache.avro.Schema.Type.RECORD) {
            return avro.schema();
        }
        throw new SchemaException("expected an Avro schema of type \"record\"");
    }
}
