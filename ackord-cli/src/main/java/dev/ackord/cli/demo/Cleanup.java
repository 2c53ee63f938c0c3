package dev.ackord.cli.demo;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Undoes what a run has set up, last first, when the run ends or at Ctrl-C. */
final class Cleanup implements AutoCloseable {
    private final Deque<AutoCloseable> steps = new ArrayDeque<>();
    private final Thread onSignal = new Thread(this::undo, "ackord-demo-cleanup");
    private final Consumer<String> warnings;

    Cleanup(Consumer<String> warnings) {
        this.warnings = warnings;
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    synchronized <T extends AutoCloseable> T add(T step) {
        steps.push(step);
        return step;
    }

    @Override
    public void close() {
        undo();
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException alreadyShuttingDown) {
            // The hook has run, or will find nothing left to do.
        }
    }

    private synchronized void undo() {
        while (!steps.isEmpty()) {
            try {
                steps.pop().close();
            } catch (Exception e) {
                warnings.accept("Could not clean up: " + e.getMessage());
            }
        }
    }
}
