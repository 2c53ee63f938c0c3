package dev.ackord.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Headers as one column: each name, then its value, both behind a big-endian 32-bit length, which is -1 for null. */
final class StoredHeaders {
    private static final int NULL = -1;

    private StoredHeaders() {}

    static byte[] encode(Headers headers) {
        ByteArrayOutputStream out = new ByteArrayOutputStream(64);
        for (Header header : headers) {
            write(out, header.key().getBytes(UTF_8));
            write(out, header.value());
        }
        return out.toByteArray();
    }

    private static void write(ByteArrayOutputStream out, byte @Nullable [] bytes) {
        int length = bytes == null ? NULL : bytes.length;
        out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(length).array());
        if (bytes != null) {
            out.writeBytes(bytes);
        }
    }

    static void decodeInto(Headers headers, byte[] stored) {
        ByteBuffer in = ByteBuffer.wrap(stored);
        while (in.hasRemaining()) {
            byte[] name = read(in);
            if (name == null) {
                throw damaged();
            }
            headers.add(new String(name, UTF_8), read(in));
        }
    }

    private static byte @Nullable [] read(ByteBuffer in) {
        if (in.remaining() < Integer.BYTES) {
            throw damaged();
        }
        int length = in.getInt();
        if (length == NULL) {
            return null;
        }
        if (length < 0 || length > in.remaining()) {
            throw damaged();
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private static InvalidRecordException damaged() {
        return new InvalidRecordException("The row's headers column is not in the outbox's format.");
    }
}
