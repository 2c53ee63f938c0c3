package dev.ackord.testkit;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for conditions. The limit is generous, because only a broken run reaches it. */
public final class Wait {
    static final Duration LIMIT = Duration.ofMinutes(2);
    private static final long PAUSE_MILLIS = 25;

    private Wait() {}

    /** Returns once the condition holds. {@code what} completes the sentence "Gave up waiting for ...". */
    public static void until(String what, BooleanSupplier condition) {
        if (!atMost(LIMIT, condition)) {
            throw gaveUp(what);
        }
    }

    /** Waits no longer than the limit, and returns whether the condition came to hold. */
    public static boolean atMost(Duration limit, BooleanSupplier condition) {
        return poll(
                        "a condition",
                        limit,
                        () -> Optional.of(condition.getAsBoolean()).filter(holds -> holds))
                .isPresent();
    }

    /** Asks until there is an answer. */
    public static <T> T forValue(String what, Supplier<Optional<T>> question) {
        return poll(what, LIMIT, question).orElseThrow(() -> gaveUp(what));
    }

    private static <T> Optional<T> poll(String what, Duration limit, Supplier<Optional<T>> question) {
        long start = System.nanoTime();
        Optional<T> answer = question.get();
        while (answer.isEmpty() && System.nanoTime() - start < limit.toNanos()) {
            try {
                Thread.sleep(PAUSE_MILLIS);
            } catch (InterruptedException e) {
                throw interrupted(what, e);
            }
            answer = question.get();
        }
        return answer;
    }

    /** Returns the future's result. An unchecked failure, such as a Kafka error, is thrown as it is. */
    public static <T> T forResult(String what, Future<T> future) {
        try {
            return future.get(LIMIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause
                    ? cause
                    : new TestkitException("Failed while waiting for " + what, e);
        } catch (TimeoutException e) {
            throw gaveUp(what);
        } catch (InterruptedException e) {
            throw interrupted(what, e);
        }
    }

    private static TestkitException gaveUp(String what) {
        return new TestkitException("Gave up waiting for " + what + " after " + LIMIT.toSeconds() + " s");
    }

    private static TestkitException interrupted(String what, InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new TestkitException("Interrupted while waiting for " + what, cause);
    }
}
