/** How a run is fed, timed and verified. Nothing here knows which contender it times. */
@NullMarked
package dev.ackord.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
