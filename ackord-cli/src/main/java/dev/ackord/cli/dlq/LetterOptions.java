package dev.ackord.cli.dlq;

import dev.ackord.cli.common.Durations;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** A mixin for the options that choose dead letters. */
final class LetterOptions {
    @Option(names = "--topic", required = true, paramLabel = "TOPIC", description = "The dead-letter topic.")
    String topic;

    @Option(names = "--group", paramLabel = "GROUP", description = "Only those on which this group failed.")
    @Nullable
    String group;

    @Option(names = "--key", paramLabel = "KEY", description = "Only those with exactly this key.")
    @Nullable
    String key;

    @Option(names = "--exception", paramLabel = "NAME", description = "Only those whose exception's name holds this.")
    @Nullable
    String exception;

    @Option(
            names = "--since",
            paramLabel = "TIME",
            converter = EpochMillis.class,
            description = "Only those from this time on: 2h (ago), 2026-05-01 (UTC) or 2026-05-01T09:30+09:00.")
    @Nullable
    Long since;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            converter = EpochMillis.class,
            description = "Only those before this time.")
    @Nullable
    Long until;

    Filter filter() {
        return new Filter(group, key, exception, since, until);
    }

    static final class EpochMillis implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            try {
                return instant(text.strip()).toEpochMilli();
            } catch (DateTimeParseException | TypeConversionException e) {
                throw new TypeConversionException(
                        "'" + text + "' is not a time such as 2h, 2026-05-01 or, with its zone, 2026-05-01T09:30Z");
            }
        }

        private static Instant instant(String text) {
            if (!text.contains("-")) {
                return Instant.now().minus(Durations.parse(text));
            }
            return text.contains(":")
                    ? OffsetDateTime.parse(text.replace(' ', 'T')).toInstant()
                    : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
        }
    }
}
