package dev.ackord.benchmarks.commands;

import org.jspecify.annotations.Nullable;

/**
 * One command on one input.
 *
 * @param peer the tool of Kafka's that comes nearest, on the same input
 * @param afterEach checks what a run did to the cluster, and undoes it
 */
record Trial(Invocation ackord, @Nullable Invocation peer, Runnable afterEach) {
    Trial(Invocation ackord, @Nullable Invocation peer) {
        this(ackord, peer, () -> {});
    }
}
