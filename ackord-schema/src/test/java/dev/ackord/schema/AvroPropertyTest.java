package dev.ackord.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaCompatibilityType;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;

class AvroPropertyTest {
    private static final List<Schema.Type> PRIMITIVES = List.of(
            Schema.Type.BOOLEAN,
            Schema.Type.INT,
            Schema.Type.LONG,
            Schema.Type.FLOAT,
            Schema.Type.DOUBLE,
            Schema.Type.STRING,
            Schema.Type.BYTES);

    @Test
    void aPairIsCompatibleExactlyWhenEveryRealReadSucceeds() throws IOException {
        int compatible = 0;
        for (int seed = 0; seed < 400; seed++) {
            Schema older = new Versions(seed, 0).record("R", 2);
            Schema newer = new Versions(seed, 1).record("R", 2);
            for (Mode mode : List.of(Mode.BACKWARD, Mode.FORWARD)) {
                Schema writer = mode == Mode.BACKWARD ? older : newer;
                Schema reader = mode == Mode.BACKWARD ? newer : older;
                Compatibility verdict = Compatibility.between(
                        EventSchema.parse(older.toString()), EventSchema.parse(newer.toString()), mode);

                assertThat(verdict.compatible())
                        .as("seed %d%n%s%n%s%n%s", seed, older, newer, verdict)
                        .isEqualTo(allReadsSucceed(writer, reader, new Random(seed), verdict.compatible() ? 40 : 5_000))
                        .isEqualTo(SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                                        .getType()
                                == SchemaCompatibilityType.COMPATIBLE);
                compatible += verdict.compatible() && !older.equals(newer) ? 1 : 0;
            }
        }
        assertThat(compatible).as("changed and compatible, of 800").isBetween(100, 600);
    }

    private static boolean allReadsSucceed(Schema writer, Schema reader, Random random, int records)
            throws IOException {
        var writing = new GenericDatumWriter<>(writer);
        var reading = new AvroDeserializer(writer, reader);
        for (int i = 0; i < records; i++) {
            var bytes = new ByteArrayOutputStream();
            writing.write(valueOf(writer, random), EncoderFactory.get().directBinaryEncoder(bytes, null));
            try {
                reading.deserialize("orders", bytes.toByteArray());
            } catch (SerializationException e) {
                return false;
            }
        }
        return true;
    }

    private static Object valueOf(Schema schema, Random random) {
        return switch (schema.getType()) {
            case NULL -> null;
            case BOOLEAN -> random.nextBoolean();
            case INT -> random.nextInt();
            case LONG -> random.nextLong();
            case FLOAT -> random.nextFloat();
            case DOUBLE -> random.nextDouble();
            case STRING -> "text";
            case BYTES -> ByteBuffer.wrap(new byte[] {1, 2});
            case FIXED -> new GenericData.Fixed(schema, new byte[schema.getFixedSize()]);
            case ENUM -> new GenericData.EnumSymbol(schema, pick(schema.getEnumSymbols(), random));
            case UNION -> valueOf(pick(schema.getTypes(), random), random);
            case ARRAY ->
                IntStream.range(0, 2)
                        .mapToObj(i -> valueOf(schema.getElementType(), random))
                        .toList();
            case MAP -> Collections.singletonMap("key", valueOf(schema.getValueType(), random));
            case RECORD -> {
                var record = new GenericData.Record(schema);
                schema.getFields().forEach(field -> record.put(field.pos(), valueOf(field.schema(), random)));
                yield record;
            }
        };
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Makes schemas from choices that depend on their place. Version 1 makes a few of them differently. */
    private record Versions(int seed, int version) {
        int choose(String place, int bound) {
            var random = new SplittableRandom(seed * 1_000_003L + place.hashCode());
            int first = random.nextInt(bound);
            return version == 1 && random.nextInt(9) == 0 ? random.nextInt(bound) : first;
        }

        Schema record(String name, int depth) {
            List<Schema.Field> fields = new ArrayList<>();
            for (String field : List.of("a", "b", "c")) {
                String place = name + field;
                Schema type = type(place, depth - 1, true);
                Object fallback = Map.<Schema.Type, Object>of(
                                Schema.Type.INT,
                                0,
                                Schema.Type.LONG,
                                0L,
                                Schema.Type.STRING,
                                "",
                                Schema.Type.ARRAY,
                                List.of(),
                                Schema.Type.MAP,
                                Map.of())
                        .get(type.getType());
                if (type.isUnion() && type.getTypes().get(0).getType() == Schema.Type.NULL) {
                    fallback = Schema.Field.NULL_DEFAULT_VALUE;
                }
                boolean renamed = version == 1 && choose(place + "renamed", 15) == 0;
                var made = new Schema.Field(
                        renamed ? field + "2" : field, type, null, choose(place + "default", 4) > 0 ? fallback : null);
                if (renamed) {
                    made.addAlias(field);
                }
                if (choose(place + "present", 4) > 0) {
                    fields.add(made);
                }
            }
            return Schema.createRecord(name, null, "shop", false, fields);
        }

        Schema type(String place, int depth, boolean unionAllowed) {
            int kind = choose(place + "kind", depth < 0 ? 5 : unionAllowed ? 11 : 8);
            return switch (kind) {
                case 0, 1, 2 -> Schema.create(PRIMITIVES.get(choose(place + "primitive", PRIMITIVES.size())));
                case 3 ->
                    Schema.createEnum(
                            place + "E",
                            null,
                            "shop",
                            List.of("A", "B", "C").subList(0, 1 + choose(place + "symbols", 3)),
                            choose(place + "fallback", 2) == 0 ? "A" : null);
                case 4 -> Schema.createFixed(place + "F", null, "shop", 1 + choose(place + "size", 2));
                case 5 -> Schema.createArray(type(place + "i", depth - 1, true));
                case 6 -> Schema.createMap(type(place + "v", depth - 1, true));
                case 7 -> record(place, depth);
                default -> union(place, depth);
            };
        }

        Schema union(String place, int depth) {
            List<Schema> branches = new ArrayList<>();
            if (choose(place + "nullable", 3) > 0) {
                branches.add(Schema.create(Schema.Type.NULL));
            }
            Set<Schema.Type> taken = new HashSet<>();
            for (int i = 0; i <= choose(place + "branches", 2); i++) {
                Schema branch = type(i == 0 ? place + "x" : place + "y", depth, false);
                if (taken.add(branch.getType())) {
                    branches.add(branch);
                }
            }
            return Schema.createUnion(branches);
        }
    }
}
