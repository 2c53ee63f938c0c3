package dev.ackord.testkit;

/** The test set-up itself failed: a process did not start, or a state was not reached in time. */
public final class TestkitException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TestkitException(String message) {
        super(message);
    }

    public TestkitException(String message, Throwable cause) {
        super(message, cause);
    }
}
