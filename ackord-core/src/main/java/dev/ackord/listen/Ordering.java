package dev.ackord.listen;

/** Which records must be handled one after another. All others may run at once, up to the concurrency. */
public enum Ordering {
    /** One record of a partition at a time, in offset order. */
    PARTITION,
    /** One record of each key of a partition at a time. Keys compare by their bytes; a null key is unordered. */
    KEY,
    /** No order. */
    NONE
}
