/** The dead-letter format and its writer. */
@NullMarked
package dev.ackord.internal.deadletter;

import org.jspecify.annotations.NullMarked;
