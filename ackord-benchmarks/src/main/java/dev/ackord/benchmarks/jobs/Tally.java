package dev.ackord.benchmarks.jobs;

import java.util.function.IntPredicate;

/**
 * Checks that each event of a span arrives once, in the order of its key. It takes no lock, to stay cheap beside an
 * empty handler: a contender that keeps order per key never adds two events of one key at once.
 */
final class Tally {
    private final Span span;
    private final byte[] arrivals;
    private final int[] latestOfKey;
    private volatile boolean outOfOrder;
    private volatile boolean stray;

    Tally(Span span, Shape shape) {
        this.span = span;
        arrivals = new byte[span.size()];
        latestOfKey = new int[shape.orderedKeys()];
    }

    void add(byte[] value) {
        int index = Events.indexOf(value);
        if (index < span.from() || index >= span.to()) {
            stray = true;
            return;
        }
        int slot = index - span.from();
        arrivals[slot] = (byte) (arrivals[slot] == 0 ? 1 : 2);
        if (latestOfKey.length == 0) {
            return;
        }
        int key = Events.keyOf(value);
        if (index < latestOfKey[key]) {
            outOfOrder = true;
        }
        latestOfKey[key] = index;
    }

    void verify() {
        verifyOnly(index -> true);
    }

    /** Expects only these events of the span. */
    void verifyOnly(IntPredicate expected) {
        int[] eventsByArrivals = new int[3];
        for (int slot = 0; slot < arrivals.length; slot++) {
            if (expected.test(span.from() + slot)) {
                eventsByArrivals[arrivals[slot]]++;
            } else if (arrivals[slot] > 0) {
                stray = true;
            }
        }
        WrongResult.unless(eventsByArrivals[0] == 0, eventsByArrivals[0] + " lost");
        WrongResult.unless(eventsByArrivals[2] == 0, eventsByArrivals[2] + " repeated");
        WrongResult.unless(!outOfOrder, "a key's events were out of order");
        WrongResult.unless(!stray, "an event arrived that was not in the input");
    }
}
