package dev.ackord.cli.common;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Collectors;

/** Writes records, maps and lists as JSON that is safe to show on a terminal. */
public final class Json {
    private static final ObjectWriter WRITER = JsonMapper.builder()
            .addModule(new SimpleModule()
                    .addSerializer(Instant.class, ToStringSerializer.instance)
                    .addSerializer(Path.class, ToStringSerializer.instance))
            .build()
            .writer(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                            .withArrayEmptySeparator("")
                            .withObjectEmptySeparator(""))
                    .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));

    private Json() {}

    static String write(Object document) {
        return write(WRITER, document);
    }

    public static String writeLine(Object document) {
        return write(WRITER.with((PrettyPrinter) null), document);
    }

    private static String write(ObjectWriter writer, Object document) {
        try {
            // What Jackson leaves unescaped can only stand inside a string, where Text's escapes are JSON's too.
            return writer.writeValueAsString(document).lines().map(Text::safe).collect(Collectors.joining("\n"));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
