package dev.ackord.listen;

import dev.ackord.AckordException;
import org.jspecify.annotations.Nullable;

/** The record can never be handled, so it goes to the dead-letter topic at once. */
public final class InvalidRecordException extends AckordException {
    private static final long serialVersionUID = 1L;

    public InvalidRecordException(String message) {
        super(message);
    }

    public InvalidRecordException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
