package dev.ackord.benchmarks.contenders;

import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Hand-written work on a thread of its own. */
@FunctionalInterface
interface Loop {
    void runWhile(BooleanSupplier running) throws Exception;

    /** Closing the result ends the loop, and throws if it had failed. */
    static AutoCloseable start(Loop loop) {
        AtomicBoolean running = new AtomicBoolean(true);
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            loop.runWhile(running::get);
            return true;
        });
        new Thread(task, "loop").start();
        return () -> {
            running.set(false);
            task.get();
        };
    }
}
