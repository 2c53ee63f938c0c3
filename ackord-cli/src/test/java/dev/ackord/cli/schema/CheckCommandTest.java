package dev.ackord.cli.schema;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    private static final Path V1 = Path.of("../docs/samples/order-v1.avsc");
    private static final Path V2 = Path.of("../docs/samples/order-v2.avsc");
    private static final Path JSON_SCHEMA = Path.of("../docs/samples/order.schema.json");

    @TempDir
    Path folder;

    @Test
    void theDefaultModeProtectsOldReadersToo() {
        Cli.Result result = Cli.run("schema", "check", V1, V2, "--json");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.json().get("compatible").asBoolean()).isFalse();
        assertThat(result.json().get("changes"))
                .map(change ->
                        change.get("path").asText() + " " + change.get("kind").asText() + " " + change.get("breaks"))
                .containsExactly(
                        "$.lines[*].quantity type-changed [\"old-readers\"]",
                        "$.status enum-value-added [\"old-readers\"]",
                        "$.coupon field-removed []",
                        "$.note optional-field-added []");
        assertThat(Cli.run("schema", "check", V1, V2, "--mode", "backward").status())
                .isZero();
    }

    @Test
    void theDocsShowTheRealOutput() throws IOException {
        assertThat(Files.readString(Path.of("../docs/schema.md")))
                .contains(Cli.run("schema", "check", V1, V2).out());
    }

    @Test
    void aFileSavedOnWindowsIsTheSameSchema() throws IOException {
        Path saved = write("\uFEFF// Orders\r\n" + Files.readString(JSON_SCHEMA).replace("\n", "\r\n"));

        assertThat(Cli.run("schema", "check", JSON_SCHEMA, saved).out())
                .contains("compatible in full mode, with 0 changes");
    }

    @Test
    void whatCannotBeDecidedIsNotCompatible() throws IOException {
        Path remote = write(Files.readString(JSON_SCHEMA).replace("#/$defs/line", "line.json"));
        Cli.Result result = Cli.run("schema", "check", JSON_SCHEMA, remote, "--json");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.json().get("verdict").asText()).isEqualTo("undecided");
    }

    @Test
    void badInputEndsWithOneMessage() throws IOException {
        String chain = IntStream.range(0, 50_000)
                .mapToObj(i -> "\"d%d\":{\"$ref\":\"#/$defs/d%d\"}".formatted(i, i + 1))
                .collect(joining(","));
        Map<Path, String> reasons = Map.of(
                write(" ".repeat(9 << 20)),
                "limit of 8 MiB",
                write("[".repeat(100_000)),
                "200 levels",
                write("{\"$ref\":\"#/$defs/d0\",\"$defs\":{" + chain + ",\"d50000\":{}}}"),
                "too deeply",
                folder.resolve("gone.avsc"),
                "no file",
                JSON_SCHEMA,
                "two versions of the same schema");

        reasons.forEach((file, reason) -> {
            Cli.Result result = Cli.run("schema", "check", V1, file);
            assertThat(result.status()).as(reason).isEqualTo(2);
            assertThat(result.err()).contains(reason).hasLineCount(1);
        });
    }

    private Path write(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "schema", ".json"), text);
    }
}
