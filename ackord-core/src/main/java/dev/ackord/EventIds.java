package dev.ackord;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** The id by which an inbox tells a repeat of an event from a new one. */
public final class EventIds {
    /** The record header that holds the id, in UTF-8. */
    public static final String HEADER = "eventId";

    private static final int SEQUENCE_BITS = 12;
    private static final long VERSION_7 = 0x7000L;
    private static final long VARIANT = Long.MIN_VALUE;

    /** Milliseconds and a sequence number. It only rises, even if the clock is set back. */
    private static final AtomicLong LAST_TICK = new AtomicLong();

    /** ThreadLocalRandom is seeded from the clock, which is too little to keep two processes apart. */
    private static final long PROCESS_SALT = new SecureRandom().nextLong();

    private EventIds() {}

    /** A new version 7 UUID, which sorts after every earlier one of this process and so keeps an index compact. */
    public static String fresh() {
        long tick = LAST_TICK.accumulateAndGet(
                System.currentTimeMillis() << SEQUENCE_BITS, (last, now) -> Math.max(last + 1, now));
        long millis = tick >>> SEQUENCE_BITS;
        long sequence = tick & ((1 << SEQUENCE_BITS) - 1);
        long random = (ThreadLocalRandom.current().nextLong() ^ PROCESS_SALT) >>> 2;
        return new UUID(millis << 16 | VERSION_7 | sequence, VARIANT | random).toString();
    }

    /** The id in these headers, or null if there is none or it is empty. */
    public static @Nullable String of(Headers headers) {
        Header header = headers.lastHeader(HEADER);
        byte[] id = header == null ? null : header.value();
        return id == null || id.length == 0 ? null : new String(id, UTF_8);
    }

    /** Sets the id, replacing any that the headers carry. */
    public static void stamp(Headers headers, String id) {
        if (id.isBlank()) {
            throw new IllegalArgumentException("An event id must not be blank. Leave it out to get a fresh one.");
        }
        headers.remove(HEADER).add(HEADER, id.getBytes(UTF_8));
    }
}
