package dev.ackord.internal.offsets;

/**
 * A done-set as text: the lengths of the alternating runs above the base (not done, done, not done...), each in Elias
 * gamma code, six bits to a character. Short runs cost a few bits and long ones little more, so one code suits both a
 * scatter of finished keys and a single stuck record.
 */
final class RunLengths {
    /** Zero bits at the end add no run. */
    static final String PADDING = "A";

    private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    private static final int DIGIT_BITS = 6;

    private RunLengths() {}

    /** How many of the lowest ranges fit in that many characters. */
    static int rangesFitting(long base, DoneSet done, int characters) {
        long room = (long) characters * DIGIT_BITS;
        long at = base;
        for (int range = 0; range < done.ranges(); range++) {
            room -= codeBits(done.start(range) - at) + codeBits(done.end(range) - done.start(range));
            if (room < 0) {
                return range;
            }
            at = done.end(range);
        }
        return done.ranges();
    }

    static String encode(long base, DoneSet done, int ranges) {
        StringBuilder text = new StringBuilder();
        int digit = 0;
        int filled = 0;
        long at = base;
        for (int run = 0; run < 2 * ranges; run++) {
            long bound = run % 2 == 0 ? done.start(run / 2) : done.end(run / 2);
            long length = bound - at;
            at = bound;
            for (int bit = codeBits(length) - 1; bit >= 0; bit--) {
                digit = digit << 1 | (bit < Long.SIZE ? (int) (length >>> bit) & 1 : 0);
                if (++filled == DIGIT_BITS) {
                    text.append(DIGITS.charAt(digit));
                    digit = 0;
                    filled = 0;
                }
            }
        }
        if (filled > 0) {
            text.append(DIGITS.charAt(digit << (DIGIT_BITS - filled)));
        }
        return text.toString();
    }

    /** Throws {@link ArithmeticException} if a run passes the largest offset. */
    static DoneSet decode(long base, String text) {
        DoneSet.Builder done = new DoneSet.Builder();
        long at = base;
        boolean inDoneRun = false;
        long length = 0;
        int bitsOwed = 0;
        for (int bit = 0; bit < text.length() * DIGIT_BITS; bit++) {
            int digit = DIGITS.indexOf(text.charAt(bit / DIGIT_BITS));
            length = Math.multiplyExact(length, 2) + ((digit >> (DIGIT_BITS - 1 - bit % DIGIT_BITS)) & 1);
            if (length == 0) {
                bitsOwed++;
            } else if (bitsOwed > 0) {
                bitsOwed--;
            } else {
                long end = Math.addExact(at, length);
                if (inDoneRun) {
                    done.add(at, end);
                }
                at = end;
                inDoneRun = !inDoneRun;
                length = 0;
            }
        }
        return done.build();
    }

    private static int codeBits(long length) {
        return 2 * (Long.SIZE - Long.numberOfLeadingZeros(length)) - 1;
    }
}
