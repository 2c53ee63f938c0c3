package dev.ackord.schema;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.ResolvingDecoder;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Decodes Avro, and says at which field a record stopped making sense. */
final class AvroDeserializer implements Deserializer<GenericRecord> {
    private final GenericDatumReader<GenericRecord> asWritten;
    private final @Nullable GenericDatumReader<GenericRecord> resolving;

    AvroDeserializer(Schema writer, Schema reader) {
        asWritten = new GenericDatumReader<>(writer, writer, new GenericData());
        resolving = writer.equals(reader) ? null : new GenericDatumReader<>(writer, reader, new GenericData());
    }

    @Override
    public @Nullable GenericRecord deserialize(String topic, byte @Nullable [] data) {
        if (data == null) {
            return null;
        }
        GenericRecord record = read(asWritten, () -> DecoderFactory.get().binaryDecoder(data, null));
        // Avro checks a collection's length against the bytes left, but sizes its items by the reader's schema, and so
        // refuses good records. The first pass has checked the lengths; a buffered stream hides how much is left.
        return resolving == null
                ? record
                : read(
                        resolving,
                        () -> DecoderFactory.get()
                                .binaryDecoder(new BufferedInputStream(new ByteArrayInputStream(data)), null));
    }

    private static GenericRecord read(GenericDatumReader<GenericRecord> reader, Supplier<BinaryDecoder> data) {
        BinaryDecoder decoder = data.get();
        try {
            GenericRecord record = reader.read(null, decoder);
            if (decoder.isEnd()) {
                return record;
            }
        } catch (StackOverflowError e) {
            throw invalid(Paths.ROOT, "is nested too deeply");
        } catch (IOException | RuntimeException e) {
            throw invalid(
                    new FailureLocator(reader).locate(data.get()),
                    e instanceof EOFException ? "is cut short" : "cannot be decoded");
        }
        throw invalid(Paths.ROOT, "is followed by more bytes, so it was written with another schema or framing");
    }

    private static SerializationException invalid(String path, String problem) {
        return new SerializationException("The record does not fit its Avro schema: " + path + " " + problem);
    }

    /** Reads a bad record again and tracks the path, so that good records do not pay for it. */
    private static final class FailureLocator extends GenericDatumReader<GenericRecord> {
        private final Deque<String> path = new ArrayDeque<>();

        FailureLocator(GenericDatumReader<GenericRecord> failed) {
            super(failed.getSchema(), failed.getExpected(), new GenericData().setFastReaderEnabled(false));
        }

        String locate(BinaryDecoder data) {
            try {
                read(null, data);
                return Paths.ROOT;
            } catch (IOException | RuntimeException | StackOverflowError expected) {
                return Paths.ROOT
                        + String.join(
                                "", path.stream().limit(SchemaText.MAX_NESTING).toList());
            }
        }

        @Override
        protected void readField(Object record, Schema.Field field, Object old, ResolvingDecoder in, Object state)
                throws IOException {
            path.addLast(Paths.field("", field.name()));
            super.readField(record, field, old, in, state);
            path.removeLast();
        }

        @Override
        protected Object readArray(Object old, Schema expected, ResolvingDecoder in) throws IOException {
            path.addLast(Paths.anyItem(""));
            Object array = super.readArray(old, expected, in);
            path.removeLast();
            return array;
        }

        @Override
        protected Object readMap(Object old, Schema expected, ResolvingDecoder in) throws IOException {
            path.addLast(Paths.anyKey(""));
            Object map = super.readMap(old, expected, in);
            path.removeLast();
            return map;
        }
    }
}
