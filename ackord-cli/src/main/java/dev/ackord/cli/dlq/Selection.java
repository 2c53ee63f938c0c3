package dev.ackord.cli.dlq;

/** The letters that one replay sends: those that match, and have been replayed fewer than {@code maxReplays} times. */
record Selection(Filter filter, int maxReplays) {
    boolean includes(DeadLetter letter) {
        return filter.matches(letter) && letter.replays() < maxReplays;
    }
}
