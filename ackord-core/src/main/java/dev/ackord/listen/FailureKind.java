package dev.ackord.listen;

/** What a failure says about its record, and so how the listener treats it. */
public enum FailureKind {
    /** It spends an attempt. The record is dead-lettered when none is left. */
    RETRY,
    /** Something else is down. The record is retried for as long as that lasts, and spends no attempt. */
    OUTAGE,
    /** No retry can help. The record is dead-lettered at once. */
    INVALID,
    /** The listener commits what is done and stops. */
    FATAL
}
