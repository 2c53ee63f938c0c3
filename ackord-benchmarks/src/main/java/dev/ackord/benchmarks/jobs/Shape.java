package dev.ackord.benchmarks.jobs;

import java.io.Serializable;

/**
 * What a workload's input looks like.
 *
 * @param resends whether the last of every hundred events has the key and the id of the one before it
 * @param seed decides each event's key, and which events are slow or fail
 */
public record Shape(int partitions, int valueBytes, int keys, Distribution distribution, boolean resends, int seed)
        implements Serializable {
    /** A value starts with its event's index and key. */
    public static final int SMALLEST_VALUE = 2 * Integer.BYTES;

    /** Just under what a broker takes by default. */
    public static final int LARGEST_VALUE = 1_000_000;

    /** How often each key occurs, and where. */
    public enum Distribution {
        UNIFORM,
        /** The n-th key occurs 1/n as often as the first. */
        ZIPF,
        /** Nine keys in ten belong to the first partition. */
        HOT_PARTITION,
        /** No key occurs twice. */
        DISTINCT,
        /** The records have no key. */
        NONE
    }

    public Shape withPartitions(int count) {
        return new Shape(count, valueBytes, keys, distribution, resends, seed);
    }

    public Shape withValueBytes(int size) {
        return new Shape(partitions, size, keys, distribution, resends, seed);
    }

    public Shape withOneKey() {
        return new Shape(partitions, valueBytes, 1, Distribution.UNIFORM, resends, seed);
    }

    public Shape with(Distribution other) {
        return new Shape(partitions, valueBytes, keys, other, resends, seed);
    }

    public Shape withResends() {
        return new Shape(partitions, valueBytes, keys, distribution, true, seed);
    }

    /** How many keys have an order to keep. */
    int orderedKeys() {
        return distribution == Distribution.DISTINCT || distribution == Distribution.NONE ? 0 : keys;
    }
}
