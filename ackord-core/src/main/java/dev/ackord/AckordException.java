package dev.ackord;

import org.jspecify.annotations.Nullable;

/** Ackord could not do what was asked. The message names the cause and, where there is one, the remedy. */
public class AckordException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public AckordException(String message) {
        super(message);
    }

    public AckordException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
