/** The command line, timed from launch to exit beside Kafka's own tools. */
@NullMarked
package dev.ackord.benchmarks.commands;

import org.jspecify.annotations.NullMarked;
