package dev.ackord.benchmarks.jobs;

/** One library, or one hand-written loop, set up one way. */
public interface Contender {
    /** Starts to work in the background, until the result is closed. */
    AutoCloseable start(Pass pass) throws Exception;

    /** Sets up what all its runs of a workload share. */
    default void prepare(Stage stage) throws Exception {}

    /** Whether it needs kafka-clients 3.9. */
    default boolean needsOldClient() {
        return false;
    }
}
