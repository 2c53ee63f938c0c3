/** What the inbox and the outbox share. Not API. */
@NullMarked
package dev.ackord.internal.jdbc;

import org.jspecify.annotations.NullMarked;
