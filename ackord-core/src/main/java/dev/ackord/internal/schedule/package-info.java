/** The listener's decisions: single-threaded, with no I/O and no clock, so that a simulation can drive them. */
@NullMarked
package dev.ackord.internal.schedule;

import org.jspecify.annotations.NullMarked;
