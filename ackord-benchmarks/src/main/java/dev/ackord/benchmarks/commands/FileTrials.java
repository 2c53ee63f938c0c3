package dev.ackord.benchmarks.commands;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The commands that read files. Each file has a known number of faults, which the command must find. */
record FileTrials(List<String> ackord, Path folder) {
    private static final List<String> MISSPELT = List.of("linger.msec", "batch.sise", "retry.backof.ms");

    /** A Spring Boot file in which nearly every key is unknown, so that the doctor looks for what was meant. */
    Trial doctor(int settings) {
        String text = join(settings, "\n", i -> switch (i % 3) {
            case 0 ->
                i / 3 < MISSPELT.size()
                        ? "spring.kafka.producer.properties." + MISSPELT.get(i / 3) + "=5"
                        : "spring.kafka.producer.properties.plugin" + i + ".option=5";
            case 1 -> "spring.kafka.tenants.tenant" + i + ".topic=";
            default -> "shop.feature" + i + ".limit=${LIMIT:" + i + "}";
        });
        Invocation doctor = Invocation.of(ackord, "doctor", write("settings.properties", settings, text));
        return new Trial(doctor.exitsWith(1).prints(MISSPELT.size(), "\\[misspelt-key]"), null);
    }

    Trial avro(int fields) {
        String record = "{\"type\":\"record\",\"name\":\"R%s\",\"fields\":[%s]}";
        return schemas(
                fields,
                "int",
                "long",
                (widened, types) -> record.formatted("oot", join(fields / 10, ",", i -> {
                    String own = join(
                            10, ",", j -> "{\"name\":\"f%d\",\"type\":\"%s\"}".formatted(j, j == 0 ? widened : types));
                    return "{\"name\":\"p%d\",\"type\":%s}".formatted(i, record.formatted(i, own));
                })));
    }

    Trial jsonSchema(int fields) {
        return schemas(fields, "integer", "number", (widened, types) -> {
            String parts = join(fields / 10, ",", i -> "\"p%d\":{\"$ref\":\"#/$defs/d%1$d\"}".formatted(i));
            String own = join(10, ",", j -> "\"f%d\":{\"type\":\"%s\"}".formatted(j, j == 0 ? widened : types));
            String definitions =
                    join(fields / 10, ",", i -> "\"d%d\":{\"type\":\"object\",\"properties\":{%s}}".formatted(i, own));
            return "{\"type\":\"object\",\"properties\":{%s},\"$defs\":{%s}}".formatted(parts, definitions);
        });
    }

    private interface Template {
        String with(String typeOfEveryTenthField, String typeOfTheRest);
    }

    private Trial schemas(int fields, String narrow, String wide, Template schema) {
        Path older = write(narrow + ".json", fields, schema.with(narrow, narrow));
        Path newer = write(wide + ".json", fields, schema.with(wide, narrow));
        Invocation check = Invocation.of(ackord, "schema", "check", older, newer);
        return new Trial(check.exitsWith(1).prints(fields / 10, "^breaking .*\\.f0 .* old readers"), null);
    }

    private static String join(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
    }

    private Path write(String name, int size, String text) {
        try {
            return Files.writeString(folder.resolve(size + "-" + name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
