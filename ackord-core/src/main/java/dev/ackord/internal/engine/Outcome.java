package dev.ackord.internal.engine;

import dev.ackord.internal.schedule.Failure;
import dev.ackord.internal.schedule.Slice;
import org.jspecify.annotations.Nullable;

/** A worker's report: how many of the slice's first tasks succeeded, and what became of the next. */
record Outcome(Slice slice, int succeeded, @Nullable Failure failure) {}
