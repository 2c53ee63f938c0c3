/** The threads and Kafka clients that carry out the schedule's decisions. */
@NullMarked
package dev.ackord.internal.engine;

import org.jspecify.annotations.NullMarked;
