package dev.ackord.internal.schedule;

import dev.ackord.listen.FailureKind;

/**
 * Why a slice ended early.
 *
 * @param suspects how many records, from the first that is not done, may be the cause
 * @param summary the cause in words that hold no payload, for logs and health
 */
public record Failure(FailureKind kind, Stage stage, Throwable cause, int suspects, String summary) {
    public enum Stage {
        KEY,
        /** Deserializing the value, validating, or computing the ordering key. */
        VALUE,
        HANDLER
    }
}
