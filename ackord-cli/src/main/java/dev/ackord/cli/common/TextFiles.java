package dev.ackord.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the files that users name. */
public final class TextFiles {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private TextFiles() {}

    /** Reads a UTF-8 file or pipe, without its byte-order mark. Bytes that are not UTF-8 become U+FFFD. */
    public static String read(Path file, int maxMebibytes) {
        return text(file, new String(bytes(file, maxMebibytes), UTF_8));
    }

    /** As {@link #read}, for data that must not change: bytes that are not UTF-8 are refused, with their line. */
    public static String readExactly(Path file, int maxMebibytes) {
        ByteBuffer bytes = ByteBuffer.wrap(bytes(file, maxMebibytes));
        try {
            return text(file, UTF_8.newDecoder().decode(bytes).toString());
        } catch (CharacterCodingException e) {
            long line = new String(bytes.array(), 0, bytes.position() + 1, UTF_8)
                    .lines()
                    .count();
            throw CliException.badInput(file + ", line " + line + ": this is not UTF-8. Save the file as UTF-8.", e);
        }
    }

    private static String text(Path file, String text) {
        if (text.indexOf(0) >= 0) {
            throw CliException.badInput(file + " is not UTF-8 text. If it is UTF-16, save it as UTF-8.");
        }
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }

    private static byte[] bytes(Path file, int maxMebibytes) {
        if (Files.isDirectory(file)) {
            throw CliException.badInput(file + " is a folder. Name a file.");
        }
        int limit = maxMebibytes << 20;
        try (InputStream in = Files.newInputStream(file)) {
            // A pipe has no size, and shows that it is too large only when it is read.
            byte[] bytes = Files.size(file) > limit ? null : in.readNBytes(limit + 1);
            if (bytes == null || bytes.length > limit) {
                throw CliException.badInput(file + " is larger than the limit of " + maxMebibytes + " MiB.");
            }
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
