package dev.ackord.internal.engine;

import java.util.function.Supplier;
import org.apache.kafka.common.errors.WakeupException;

/** A wake-up that was meant for a poll may come late, and then hits the consumer's next blocking call. */
final class Wakeups {
    private Wakeups() {}

    static <T> T despite(Supplier<T> call) {
        while (true) {
            try {
                return call.get();
            } catch (WakeupException late) {
                // The thread is awake already.
            }
        }
    }

    static void runDespite(Runnable call) {
        despite(() -> {
            call.run();
            return true;
        });
    }
}
