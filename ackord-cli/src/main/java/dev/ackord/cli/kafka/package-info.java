/** Questions that several commands ask of a cluster. None of them joins a group or changes anything. */
@NullMarked
package dev.ackord.cli.kafka;

import org.jspecify.annotations.NullMarked;
