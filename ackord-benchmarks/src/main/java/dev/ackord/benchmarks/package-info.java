/** The workloads, the command that runs them, and its report. */
@NullMarked
package dev.ackord.benchmarks;

import org.jspecify.annotations.NullMarked;
