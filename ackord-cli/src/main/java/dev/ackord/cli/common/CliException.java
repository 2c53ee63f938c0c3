package dev.ackord.cli.common;

import org.jspecify.annotations.Nullable;

/** Ends a command with an exit status and one message, which names the cause and the remedy. */
public final class CliException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int exitStatus;

    CliException(int exitStatus, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.exitStatus = exitStatus;
    }

    public static CliException badInput(String message) {
        return new CliException(ExitStatus.BAD_INPUT, message, null);
    }

    public static CliException badInput(String message, Throwable cause) {
        return new CliException(ExitStatus.BAD_INPUT, message, cause);
    }

    public static CliException unreachable(String message, @Nullable Throwable cause) {
        return new CliException(ExitStatus.UNREACHABLE, message, cause);
    }

    /** The cluster denied something. {@code detail} says what. */
    public static CliException denied(String detail, Throwable cause) {
        return unreachable(
                "The cluster denied access: " + detail + "\ndocs/cli.md lists the rights that each command needs.",
                cause);
    }

    /** The command understood the request, and will not or could not carry it out. */
    public static CliException refused(String message) {
        return new CliException(ExitStatus.FINDING, message, null);
    }

    int exitStatus() {
        return exitStatus;
    }
}
