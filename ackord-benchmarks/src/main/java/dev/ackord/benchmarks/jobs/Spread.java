package dev.ackord.benchmarks.jobs;

import java.util.Arrays;

/** The median and the range of one or more samples. */
public record Spread(double least, double median, double most) {
    public static Spread of(double... samples) {
        double[] sorted = Arrays.stream(samples).sorted().toArray();
        int last = sorted.length - 1;
        return new Spread(sorted[0], (sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[last]);
    }
}
