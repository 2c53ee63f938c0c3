package dev.ackord.schema;

import static dev.ackord.schema.Change.Severity.BREAKING;
import static dev.ackord.schema.Change.Severity.SAFE;
import static dev.ackord.schema.Change.Severity.WARNING;
import static java.util.stream.Collectors.joining;

import dev.ackord.schema.Change.Kind;
import dev.ackord.schema.Change.Severity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Resolver;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.generic.GenericData;
import org.jspecify.annotations.Nullable;

/**
 * Follows a writer's Avro schema into a reader's. Avro decides aliases, promotions and union branches; this class adds
 * the paths, and the changes that decode without complaint.
 */
final class AvroComparison {
    private final Notes notes;
    private final Visits visits = new Visits();

    AvroComparison(Notes notes) {
        this.notes = notes;
    }

    void compareRoots(Schema writer, Schema reader) {
        try {
            compare(Paths.ROOT, Schema.applyAliases(writer, reader), reader);
        } catch (AvroRuntimeException e) {
            notes.add(
                    Paths.ROOT, Kind.FIELD_RENAMED, BREAKING, "an alias clashes with another name: " + e.getMessage());
        }
    }

    private void compare(String path, Schema writer, Schema reader) {
        for (Schema written : writer.isUnion() ? writer.getTypes() : List.of(writer)) {
            Schema read = branchFor(written, reader);
            Severity severity = read == null ? BREAKING : conversion(written, read);
            if (severity != SAFE
                    || !(sameNamedType(writer, reader) || describe(writer).equals(describe(reader)))) {
                notes.changed(path, Kind.TYPE_CHANGED, severity, "type", describe(writer), describe(reader));
            }
            if (read != null && read.getType() == written.getType()) {
                compareInside(path, written, read);
            }
        }
    }

    private static boolean sameNamedType(Schema writer, Schema reader) {
        return writer.getType() == reader.getType()
                && (writer.getType() == Schema.Type.RECORD || writer.getType() == Schema.Type.ENUM);
    }

    private static @Nullable Schema branchFor(Schema written, Schema reader) {
        if (!reader.isUnion()) {
            return reader;
        }
        Integer namesake = reader.getIndexNamed(written.getFullName());
        if (namesake != null) {
            return reader.getTypes().get(namesake);
        }
        return Resolver.resolve(written, reader) instanceof Resolver.ReaderUnion union
                ? reader.getTypes().get(union.firstMatch)
                : null;
    }

    private static Severity conversion(Schema written, Schema read) {
        Schema.Type from = written.getType();
        Schema.Type to = read.getType();
        boolean decodes = from == to
                ? from != Schema.Type.FIXED || written.getFixedSize() == read.getFixedSize()
                : Resolver.resolve(written, read) instanceof Resolver.Promote;
        if (!decodes) {
            return BREAKING;
        }
        if (!meaning(written).equals(meaning(read))) {
            // Milliseconds read as microseconds, or a decimal read at another scale, decode to a wrong value.
            return meaning(written).isEmpty() || meaning(read).isEmpty() ? WARNING : BREAKING;
        }
        boolean lossy = from != to && (to == Schema.Type.FLOAT || to == Schema.Type.STRING || from == Schema.Type.LONG);
        return lossy ? WARNING : SAFE;
    }

    private void compareInside(String path, Schema written, Schema read) {
        switch (written.getType()) {
            case ARRAY -> compare(Paths.anyItem(path), written.getElementType(), read.getElementType());
            case MAP -> compare(Paths.anyKey(path), written.getValueType(), read.getValueType());
            case FIXED -> compareNames(path, written, read);
            case ENUM -> {
                compareNames(path, written, read);
                written.getEnumSymbols().stream()
                        .filter(symbol -> !read.hasEnumSymbol(symbol))
                        .forEach(symbol ->
                                notes.unknownValue(path, symbol, read.getEnumDefault() == null ? BREAKING : WARNING));
            }
            case RECORD ->
                visits.visit(List.of(written.getFullName(), read.getFullName()), () -> {
                    compareNames(path, written, read);
                    compareFields(path, written, read);
                });
            default -> {}
        }
    }

    private void compareNames(String path, Schema written, Schema read) {
        if (!written.getFullName().equals(read.getFullName())) {
            Severity severity = SchemaCompatibility.schemaNameEquals(read, written) ? WARNING : BREAKING;
            notes.changed(path, Kind.TYPE_RENAMED, severity, "name", written.getFullName(), read.getFullName());
        }
    }

    private void compareFields(String path, Schema writer, Schema reader) {
        // The reader's aliases are applied by now. The writer's do not help a read, but they reveal a rename.
        Map<String, Schema.Field> formerNames = new HashMap<>();
        for (Schema.Field written : writer.getFields()) {
            if (reader.getField(written.name()) == null) {
                written.aliases().forEach(alias -> formerNames.put(alias, written));
                if (written.aliases().stream().allMatch(alias -> reader.getField(alias) == null)) {
                    notes.loneField(Paths.field(path, written.name()), false, !written.hasDefaultValue(), SAFE);
                }
            }
        }
        for (Schema.Field read : reader.getFields()) {
            String at = Paths.field(path, read.name());
            Schema.Field written = writer.getField(read.name());
            Schema.Field renamed = formerNames.get(read.name());
            if (written != null) {
                compareDefaults(at, written, read);
                compare(at, written.schema(), read.schema());
            } else if (renamed != null) {
                notes.changed(
                        at,
                        Kind.FIELD_RENAMED,
                        read.hasDefaultValue() ? WARNING : BREAKING,
                        "name",
                        renamed.name(),
                        read.name());
            } else {
                notes.loneField(at, true, !read.hasDefaultValue(), read.hasDefaultValue() ? SAFE : BREAKING);
            }
        }
    }

    private void compareDefaults(String path, Schema.Field written, Schema.Field read) {
        if (!defaultOf(written).equals(defaultOf(read))) {
            notes.changed(path, Kind.DEFAULT_CHANGED, SAFE, "default", defaultOf(written), defaultOf(read));
        }
    }

    private static String defaultOf(Schema.Field field) {
        return field.hasDefaultValue()
                ? GenericData.get().toString(GenericData.get().getDefaultValue(field))
                : "none";
    }

    private static String meaning(Schema schema) {
        LogicalType logical = schema.getLogicalType();
        return logical instanceof LogicalTypes.Decimal decimal
                ? "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")"
                : Objects.requireNonNullElse(schema.getProp(LogicalType.LOGICAL_TYPE_PROP), "");
    }

    private static String describe(Schema schema) {
        if (schema.isUnion()) {
            return schema.getTypes().stream()
                    .map(AvroComparison::describe)
                    .sorted()
                    .collect(joining(" or "));
        }
        String name = schema.getType() == Schema.Type.FIXED ? "fixed(" + schema.getFixedSize() + ")" : schema.getName();
        return meaning(schema).isEmpty() ? name : name + " as " + meaning(schema);
    }
}
