package dev.ackord.benchmarks.jobs;

import java.time.Duration;

/**
 * A job that scores records per second. At least two passes warm the JVM up, so that it has seen a stop and a start.
 * The last one's rate sizes the measured pass, so that fast and slow contenders are timed for about as long.
 */
abstract class Throughput implements Job {
    /** Works on the stage's records for at most {@code limit}, and returns the rate. */
    abstract double warmUp(Stage stage, Contender contender, Duration limit) throws Exception;

    /** Works on about {@code records} to the end, and verifies the result. */
    abstract Measurement time(Stage stage, Contender contender, int records) throws Exception;

    @Override
    public final Measurement measure(Stage stage, Contender contender) throws Exception {
        long end = System.nanoTime() + stage.warmUp().toNanos();
        warmUp(stage, contender, stage.warmUp().dividedBy(3));
        double rate;
        Duration shortest = stage.warmUp().dividedBy(4);
        do {
            Duration left = Duration.ofNanos(Math.max(end - System.nanoTime(), shortest.toNanos()));
            rate = warmUp(stage, contender, left);
        } while (end - System.nanoTime() > shortest.toNanos());
        int records;
        Measurement measurement;
        // A short warm-up can put the rate far too low, and a pass of a few records would time only its start.
        do {
            records = stage.recordsToTime(rate);
            measurement = time(stage, contender, records);
            rate = measurement.score();
        } while (stage.recordsToTime(rate) > 2L * records);
        return measurement;
    }
}
