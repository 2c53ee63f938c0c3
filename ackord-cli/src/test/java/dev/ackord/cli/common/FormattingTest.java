package dev.ackord.cli.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormattingTest {
    private static final String HOSTILE = "주문\u001b[2J\n" + (char) 0x9b + (char) 0x202e;

    @Test
    void controlCharactersAreEscapedAndLettersKept() {
        assertThat(Text.safe(HOSTILE)).isEqualTo("주문\\u001b[2J\\n\\u009b\\u202e");
    }

    @Test
    void jsonIsSafeToShowAndReadsBackUnchanged() throws Exception {
        String json = Json.write(List.of(HOSTILE));
        assertThat(json).contains("주문", "\\u009b\\u202e");
        assertThat(new ObjectMapper().readTree(json).get(0).asText()).isEqualTo(HOSTILE);
    }

    @Test
    void tablesAlignNumbersAndWideLetters() {
        StringWriter text = new StringWriter();
        new Table("KEY", "LAG").row("주문", 1200L).row("a", null).print(new PrintWriter(text));
        assertThat(text.toString().lines()).containsExactly("KEY     LAG", "주문  1,200", "a         -");
    }

    @ParameterizedTest
    @CsvSource({"500ms,500ms", "0.25s,250ms", "90S,1m 30s", "1h30m,1h 30m", "7d,7d", "0,0s"})
    void durationsAreReadAsTyped(String typed, String shown) {
        assertThat(Durations.format(Durations.parse(typed))).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(strings = {"10", "-1s", "", "soon", "99999999999999999999d"})
    void unclearDurationsAreRefused(String typed) {
        assertThatThrownBy(() -> Durations.parse(typed)).hasMessageContaining("such as 500ms");
    }

    @Test
    void onlyNearNamesAreSuggested() {
        assertThat(Suggestions.nearest("Oders", List.of("orders", "offers"))).contains("orders");
        assertThat(Suggestions.nearest("payments", List.of("orders"))).isEmpty();
        assertThat(Suggestions.nearest("도시", List.of("id"))).isEmpty();
    }
}
