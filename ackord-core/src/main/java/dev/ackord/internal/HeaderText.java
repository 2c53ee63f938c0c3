package dev.ackord.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Reads headers that hold UTF-8. */
public final class HeaderText {
    private HeaderText() {}

    /** The last value of that name. Bytes that are not UTF-8 become replacement characters. */
    public static @Nullable String last(Headers headers, String name) {
        Header header = headers.lastHeader(name);
        return header == null || header.value() == null ? null : new String(header.value(), UTF_8);
    }
}
