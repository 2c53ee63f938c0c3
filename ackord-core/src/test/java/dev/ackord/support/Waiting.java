package dev.ackord.support;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** Waits that suit an overloaded machine and tests that run at once. */
public final class Waiting {
    public static final Duration LIMIT = Duration.ofSeconds(90);

    private Waiting() {}

    public static ConditionFactory await() {
        return Awaitility.await()
                .atMost(LIMIT)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .pollInSameThread()
                .dontCatchUncaughtExceptions();
    }

    public static void eventually(ThrowingRunnable assertion) {
        await().untilAsserted(assertion);
    }

    /** Shows that something does not happen: the assertion must hold at every look, for the whole time. */
    public static void throughout(Duration time, Runnable assertion) {
        long end = System.nanoTime() + time.toNanos();
        await().until(() -> {
            assertion.run();
            return System.nanoTime() - end >= 0;
        });
    }
}
