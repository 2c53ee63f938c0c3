package dev.ackord.internal.offsets;

import java.util.Arrays;

/** Offsets that need no handling, as sorted, disjoint ranges. It includes offsets that hold no record. */
public final class DoneSet {
    public static final DoneSet EMPTY = new DoneSet(new long[0]);

    /** Each range's start, then its exclusive end. */
    private final long[] bounds;

    private DoneSet(long[] bounds) {
        this.bounds = bounds;
    }

    public int ranges() {
        return bounds.length / 2;
    }

    public long start(int range) {
        return bounds[2 * range];
    }

    public long end(int range) {
        return bounds[2 * range + 1];
    }

    /** One past the highest offset, or 0 when empty. */
    public long end() {
        return bounds.length == 0 ? 0 : bounds[bounds.length - 1];
    }

    /** The number of offsets. */
    public long size() {
        long size = 0;
        for (int range = 0; range < ranges(); range++) {
            size += end(range) - start(range);
        }
        return size;
    }

    public boolean contains(long offset) {
        return firstAbsentFrom(offset) != offset;
    }

    public long firstAbsentFrom(long offset) {
        int found = Arrays.binarySearch(bounds, offset);
        int boundsUpToOffset = found >= 0 ? found + 1 : -found - 1;
        return boundsUpToOffset % 2 == 1 ? bounds[boundsUpToOffset] : offset;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof DoneSet that && Arrays.equals(bounds, that.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bounds);
    }

    @Override
    public String toString() {
        return Arrays.toString(bounds);
    }

    /** Takes ranges in rising order. It drops empty ones and joins those that touch. */
    public static final class Builder {
        private long[] bounds = EMPTY.bounds;
        private int length;

        public void add(long start, long end) {
            if (start >= end) {
                return;
            }
            if (length > 0 && bounds[length - 1] == start) {
                bounds[length - 1] = end;
                return;
            }
            if (length == bounds.length) {
                bounds = Arrays.copyOf(bounds, Math.max(16, 2 * length));
            }
            bounds[length++] = start;
            bounds[length++] = end;
        }

        public DoneSet build() {
            return length == 0 ? EMPTY : new DoneSet(Arrays.copyOf(bounds, length));
        }
    }
}
