package dev.ackord;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.internal.deadletter.ReplayMarker;
import java.security.SecureRandom;
import java.util.Arrays;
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

    private static final char REPLACEMENT = '\uFFFD';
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

    /** The id in these headers, or null if there is none, or it is empty or not UTF-8. */
    public static @Nullable String of(Headers headers) {
        Header header = headers.lastHeader(HEADER);
        byte[] bytes = header == null ? null : header.value();
        if (bytes == null || bytes.length == 0) {
            return null;
        }
        String id = new String(bytes, UTF_8);
        // Malformed bytes all decode to this character, which would make different ids equal.
        return id.indexOf(REPLACEMENT) < 0 || Arrays.equals(id.getBytes(UTF_8), bytes) ? id : null;
    }

    /**
     * Makes these the headers of the event with that id. Headers copied from another record lose its id, and the marker
     * by which other groups would skip a replay of it.
     */
    public static void stamp(Headers headers, String id) {
        if (id.isBlank()) {
            throw new IllegalArgumentException("An event id must not be blank. Leave it out to get a fresh one.");
        }
        if (hasHalfASurrogatePair(id)) {
            throw new IllegalArgumentException(
                    "An event id must be valid Unicode, but this one has half a surrogate pair. Was it cut short?");
        }
        if (headers.iterator().hasNext()) {
            ReplayMarker.NAMES.forEach(headers::remove);
            headers.remove(HEADER);
        }
        headers.add(HEADER, id.getBytes(UTF_8));
    }

    /** UTF-8 has only '?' for one, which would make different ids equal. */
    private static boolean hasHalfASurrogatePair(String id) {
        for (int i = 0; i < id.length(); i++) {
            if (Character.isSurrogate(id.charAt(i))) {
                return !UTF_8.newEncoder().canEncode(id);
            }
        }
        return false;
    }
}
