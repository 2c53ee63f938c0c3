package dev.ackord.internal;

import dev.ackord.AckordException;

/** A topic cannot keep the promise. No record is to blame, so a listener whose handler meets this stops. */
public final class WeakTopicException extends AckordException {
    private static final long serialVersionUID = 1L;

    public WeakTopicException(String message) {
        super(message);
    }
}
