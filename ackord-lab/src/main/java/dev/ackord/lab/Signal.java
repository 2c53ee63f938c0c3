package dev.ackord.lab;

/** What an {@link App} reports to its {@link Member}, each with a word or a sentence of detail. */
enum Signal {
    ASSIGNED,
    RECEIVED,
    BEGAN,
    HANDLED,
    FINISHED,
    PAUSED,
    CAUGHT_UP,
    SAID,
    FAILED,
    ENDED
}
