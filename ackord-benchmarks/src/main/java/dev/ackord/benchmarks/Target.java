package dev.ackord.benchmarks;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A bound on the ratio of the subject's median to the baseline's.
 *
 * @param baseline null for the workload's arithmetic ceiling
 */
record Target(
        Entry subject, Kind kind, double bound, @Nullable Entry baseline) {
    enum Kind {
        RATE,
        LATENCY,
        CPU;

        String noun() {
            return this == CPU ? name() : name().toLowerCase(Locale.ROOT);
        }
    }

    static Target rate(Entry subject, double atLeast, Entry baseline) {
        return new Target(subject, Kind.RATE, atLeast, baseline);
    }

    static Target shareOfCeiling(Entry subject, double atLeast) {
        return new Target(subject, Kind.RATE, atLeast, null);
    }

    static Target latency(Entry subject, double atMost, Entry baseline) {
        return new Target(subject, Kind.LATENCY, atMost, baseline);
    }

    static Target cpu(Entry subject, double atMost, Entry baseline) {
        return new Target(subject, Kind.CPU, atMost, baseline);
    }

    String baselineName() {
        return baseline == null ? "the limit" : baseline.name();
    }

    /** The ratio, turned so that more is better. */
    double gain(double ratio) {
        return kind == Kind.RATE ? ratio : 1 / ratio;
    }

    boolean isMetBy(double ratio) {
        return kind == Kind.RATE ? ratio >= bound : ratio <= bound;
    }
}
