/** Publishes what a database transaction committed. Start at {@link dev.ackord.outbox.Outbox}. */
@NullMarked
package dev.ackord.outbox;

import org.jspecify.annotations.NullMarked;
