/** Applies each event to a database once. Start at {@link dev.ackord.inbox.Inbox}. */
@NullMarked
package dev.ackord.inbox;

import org.jspecify.annotations.NullMarked;
