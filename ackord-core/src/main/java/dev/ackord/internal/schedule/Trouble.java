package dev.ackord.internal.schedule;

import org.jspecify.annotations.Nullable;

/** The history of a task that did not succeed at once. */
final class Trouble {
    final long since;
    int attempts;
    int outages;
    int sliceLimit = Integer.MAX_VALUE;
    long notBefore;
    boolean condemned;

    @Nullable
    Failure failure;

    Trouble(long since) {
        this.since = since;
    }
}
