package dev.ackord.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GoldenTablesTest {
    /** If this fails, the change needs a new format number, and the old samples must stay readable. */
    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mysql", "h2"})
    void theShippedDdlIsThatOfTheGoldenTables(String dialect) throws IOException {
        for (String part : List.of("inbox", "outbox")) {
            String script = dialect + "/" + part + ".sql";
            assertThat(statements("/golden/format-1/" + script)).startsWith(statements("/dev/ackord/jdbc/" + script));
        }
    }

    private static String statements(String resource) throws IOException {
        try (InputStream script = GoldenTablesTest.class.getResourceAsStream(resource)) {
            return new String(script.readAllBytes(), UTF_8)
                    .replaceAll("(?m)^--.*", "")
                    .strip();
        }
    }
}
