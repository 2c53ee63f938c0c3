package dev.ackord.benchmarks.jobs;

import java.io.Serializable;

/**
 * What a workload's input looks like.
 *
 * @param resends whether the last of every hundred events has the key and the id of the one before it
 */
public record Shape(int partitions, int valueBytes, int keys, Distribution distribution, boolean resends)
        implements Serializable {
    /** A value starts with its event's index and key. */
    public static final int SMALLEST_VALUE = 2 * Integer.BYTES;

    /** Just under what a broker takes by default. */
    public static final int LARGEST_VALUE = 1_000_000;

    /** How often each key occurs. */
    public enum Distribution {
        UNIFORM,
        /** The n-th key occurs 1/n as often as the first. */
        ZIPF
    }

    public Shape withZipfKeys() {
        return new Shape(partitions, valueBytes, keys, Distribution.ZIPF, resends);
    }

    public Shape withResends() {
        return new Shape(partitions, valueBytes, keys, distribution, true);
    }
}
