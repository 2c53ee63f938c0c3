package dev.ackord.benchmarks.jobs;

/** A run's result is not what its input calls for, so its timing is void. */
public final class WrongResult extends RuntimeException {
    private static final long serialVersionUID = 1;

    private WrongResult(String finding) {
        super(finding);
    }

    public static void unless(boolean right, String finding) {
        if (!right) {
            throw new WrongResult(finding);
        }
    }
}
