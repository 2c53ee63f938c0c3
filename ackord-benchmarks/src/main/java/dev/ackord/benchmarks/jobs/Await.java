package dev.ackord.benchmarks.jobs;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waiting, with no thread of its own that would take CPU from a contender. */
final class Await {
    private Await() {}

    static void until(String expectation, Duration limit, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!condition.call()) {
            WrongResult.unless(deadline - System.nanoTime() > 0, "gave up waiting until " + expectation);
            sleep(2);
        }
    }

    static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted", e);
        }
    }
}
