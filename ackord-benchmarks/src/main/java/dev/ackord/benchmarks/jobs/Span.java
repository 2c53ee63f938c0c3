package dev.ackord.benchmarks.jobs;

import java.util.stream.IntStream;

/** The events with indexes from {@code from} up to, but not including, {@code to}. */
record Span(int from, int to) {
    /** At least {@code count} events before {@code end}, if there are that many. No resend is parted from its original. */
    static Span tail(int end, long count) {
        int from = (int) Math.max(0, end - Math.max(1, count));
        return new Span(from - from % Events.RESEND_EVERY, end);
    }

    int size() {
        return to - from;
    }

    IntStream indexes() {
        return IntStream.range(from, to);
    }
}
