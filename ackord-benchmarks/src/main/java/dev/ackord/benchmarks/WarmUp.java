package dev.ackord.benchmarks;

/** How much of the chosen warm-up a workload takes. Were it always all, a full invocation would need two hours. */
enum WarmUp {
    FULL(1),
    /** Bound by the contender's CPU, so that the compiler's progress shows. */
    HALF(0.5),
    /** Bound in good part by copying, sleeping or a server. */
    FIFTH(0.2),
    /** Bound by waiting alone. */
    TENTH(0.1);

    final double share;

    WarmUp(double share) {
        this.share = share;
    }
}
