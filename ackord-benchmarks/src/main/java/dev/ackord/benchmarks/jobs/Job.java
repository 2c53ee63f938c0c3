package dev.ackord.benchmarks.jobs;

import dev.ackord.testkit.database.DatabaseKind;
import java.util.Optional;
import java.util.OptionalDouble;

/** How a workload is fed, timed and verified. */
public interface Job {
    /** Warms the contender up, times it, and throws if its result is wrong. Runs in a JVM of its own. */
    Measurement measure(Stage stage, Contender contender) throws Exception;

    default Optional<DatabaseKind> database() {
        return Optional.empty();
    }

    /** Sets up what all the workload's runs share. */
    default void prepare(Stage stage) throws Exception {}

    /** The rate that no contender can pass, where arithmetic gives one. */
    default OptionalDouble ceiling(Stage stage) {
        return OptionalDouble.empty();
    }

    /** Whether the score is a latency, so that less is better. */
    default boolean scoresLatency() {
        return false;
    }
}
