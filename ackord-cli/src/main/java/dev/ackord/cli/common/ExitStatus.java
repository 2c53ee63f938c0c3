package dev.ackord.cli.common;

/** What a command's exit status means. */
public final class ExitStatus {
    public static final int OK = 0;
    public static final int FINDING = 1;
    public static final int BAD_INPUT = 2;
    public static final int UNREACHABLE = 3;
    public static final int UNEXPECTED = 4;

    private ExitStatus() {}
}
