package dev.ackord.benchmarks;

import dev.ackord.benchmarks.jobs.Spread;

/** How a target came out: the subject's figure and the baseline's. */
record Verdict(Workload workload, Target target, Spread own, Spread other) {
    double ratio() {
        return own.median() / other.median();
    }

    boolean isMet() {
        return target.isMetBy(ratio());
    }
}
