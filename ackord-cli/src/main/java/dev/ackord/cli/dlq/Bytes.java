package dev.ackord.cli.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ackord.cli.common.Text;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key, value or header, ready to be shown.
 *
 * @param text null unless the bytes are UTF-8 without a NUL
 * @param base64 the exact bytes, which JSON carries in Base64
 */
@SuppressWarnings("ArrayRecordComponent") // Only ever printed, never compared.
record Bytes(
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String text, byte[] base64) {
    private static final int ROW = 16;
    private static final int MOST_BYTES_DUMPED = 1024;
    private static final HexFormat HEX = HexFormat.ofDelimiter(" ");

    static @Nullable Bytes of(byte @Nullable [] bytes) {
        if (bytes == null) {
            return null;
        }
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return new Bytes(text.indexOf(0) < 0 ? text : null, bytes);
        } catch (CharacterCodingException binary) {
            return new Bytes(null, bytes);
        }
    }

    /** Terminal-safe lines: the text itself, or a hex dump. */
    List<String> lines() {
        if (text != null) {
            return text.isEmpty()
                    ? List.of("(empty)")
                    : List.of(text.split("\n", -1)).stream().map(Text::safe).toList();
        }
        List<String> lines = new ArrayList<>(List.of("(binary, " + Text.count(base64.length, "byte") + ")"));
        for (int from = 0; from < Math.min(base64.length, MOST_BYTES_DUMPED); from += ROW) {
            int to = Math.min(base64.length, from + ROW);
            StringBuilder letters = new StringBuilder();
            for (int i = from; i < to; i++) {
                letters.append(base64[i] >= ' ' && base64[i] <= '~' ? (char) base64[i] : '.');
            }
            lines.add(String.format("%04x  %-47s  %s", from, HEX.formatHex(base64, from, to), letters));
        }
        if (base64.length > MOST_BYTES_DUMPED) {
            lines.add("(--json gives all of it)");
        }
        return lines;
    }
}
