package dev.ackord.inbox;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An event id as the table holds it: a tag byte, then the shortest form that keeps different ids apart. */
final class StoredId {
    private static final byte VERBATIM = 0;
    private static final byte UUID = 1;
    private static final byte DIGEST = 2;
    private static final int LONGEST_VERBATIM = 254;
    private static final int UUID_TEXT_LENGTH = 36;

    private StoredId() {}

    static byte[] of(byte[] id) {
        byte[] packed = packUuid(id);
        if (packed != null) {
            return packed;
        }
        return id.length <= LONGEST_VERBATIM ? tagged(VERBATIM, id) : tagged(DIGEST, sha256(id));
    }

    static int compare(byte[] a, byte[] b) {
        return Arrays.compareUnsigned(a, b);
    }

    /** Only the lower-case form with dashes is packed, so that no two texts share a result. */
    private static byte @Nullable [] packUuid(byte[] text) {
        if (text.length != UUID_TEXT_LENGTH) {
            return null;
        }
        byte[] packed = new byte[17];
        packed[0] = UUID;
        int at = 0;
        for (int i = 1; i < packed.length; i++) {
            boolean dashIsDue = at == 8 || at == 13 || at == 18 || at == 23;
            if (dashIsDue && text[at++] != '-') {
                return null;
            }
            int value = hexDigit(text[at]) << 4 | hexDigit(text[at + 1]);
            if (value < 0) {
                return null;
            }
            packed[i] = (byte) value;
            at += 2;
        }
        return packed;
    }

    private static int hexDigit(byte character) {
        if (character >= '0' && character <= '9') {
            return character - '0';
        }
        return character >= 'a' && character <= 'f' ? character - 'a' + 10 : -1;
    }

    private static byte[] tagged(byte tag, byte[] body) {
        byte[] stored = new byte[body.length + 1];
        stored[0] = tag;
        System.arraycopy(body, 0, stored, 1, body.length);
        return stored;
    }

    private static byte[] sha256(byte[] id) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(id);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
