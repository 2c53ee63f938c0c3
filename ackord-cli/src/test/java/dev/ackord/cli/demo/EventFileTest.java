package dev.ackord.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.cli.Cli;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventFileTest {
    private static final String GOOD = "{\"id\":1,\"key\":\"a\"}\n";

    @TempDir
    Path folder;

    @Test
    void takesAFileAsPeopleSaveIt() throws IOException {
        String text = "\uFEFF{\"id\":12345678901234567890,\"key\":\"서울\"}\r\n\r\n  \r\n{\"id\":\"주문-2\",\"key\":7}";
        assertThat(read(text, "key"))
                .containsExactly(
                        new Event("12345678901234567890", "서울", "{\"id\":12345678901234567890,\"key\":\"서울\"}", false),
                        new Event("주문-2", "7", "{\"id\":\"주문-2\",\"key\":7}", false));
    }

    @Test
    void linesWithTheSameIdAreOneEvent() throws IOException {
        List<Event> sends = read(GOOD + "{\"id\":\"1\",\"key\":\"b\"}", "key");
        assertThat(sends).hasSize(2).containsOnly(new Event("1", "a", GOOD.strip(), false));
    }

    @Test
    void aDottedNameReachesIntoAnObject() throws IOException {
        assertThat(read("{\"id\":1,\"order\":{\"no\":\"x\"}}", "order.no")
                        .get(0)
                        .key())
                .isEqualTo("x");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"id":2,"key":            | not valid JSON
            [1,2]                     | not a JSON object
            {"id":2,"key":1}{"id":3}  | more after the first
            {"id":2,"Key":"a"}        | Did you mean
            {"id":null,"key":"a"}     | text or a number
            {"id":"","key":"a"}       | is empty
            {"id":"\\u0000","key":1}  | NUL
            {"id":"\\ud800","key":1}  | surrogate
            """)
    void aBadLineIsReportedWithItsNumberBeforeAnythingStarts(String line, String problem) throws IOException {
        assertRefused((GOOD + "\n" + line).getBytes(UTF_8), "line 3", problem);
    }

    @Test
    void whatIsTooDeepTooLargeOrNotUtf8IsRefused() throws IOException {
        assertRefused((GOOD + "[".repeat(100_000)).getBytes(UTF_8), "line 2", "nested");
        assertRefused(
                (GOOD + "{\"id\":2,\"key\":\"" + "x".repeat(600_000) + "\"}").getBytes(UTF_8), "line 2", "larger");
        assertRefused((GOOD + "{\"id\":2,\"key\":\"서울\"}").getBytes(Charset.forName("EUC-KR")), "line 2", "UTF-8");
        assertRefused("\n\n".getBytes(UTF_8), "no events");
    }

    private void assertRefused(byte[] content, String... words) throws IOException {
        Path file = Files.write(folder.resolve("events.jsonl"), content);
        Cli.Result result = Cli.run("demo", "--input", file, "--key-field", "key", "--id-field", "id");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(words).hasLineCount(1);
    }

    private List<Event> read(String text, String keyField) throws IOException {
        return EventFile.read(Files.writeString(folder.resolve("events.jsonl"), text), keyField, "id");
    }
}
