/** What {@code @Inbox} does. Nothing here is API. */
@NullMarked
package dev.ackord.spring.internal.inbox;

import org.jspecify.annotations.NullMarked;
