package dev.ackord.simulation;

/** One record of the simulated log, how its handler behaves, and the ledger's entries for it. */
final class Event {
    final int partition;
    final long offset;
    /** Null for none. */
    final String key;

    boolean poison;
    boolean outputRefused;
    int failuresLeft;
    int outagesLeft;

    int deliveries;
    /** A handler has returned for it, or its dead letter is written: the next of its key may start. */
    boolean passed;

    boolean done;
    boolean deadLettered;
    int outputs;

    Event(int partition, long offset, String key) {
        this.partition = partition;
        this.offset = offset;
        this.key = key;
    }

    @Override
    public String toString() {
        return partition + "@" + offset + " (key " + key + ")";
    }
}
