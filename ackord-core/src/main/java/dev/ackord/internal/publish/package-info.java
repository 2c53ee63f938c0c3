/** The publisher's implementation. */
@NullMarked
package dev.ackord.internal.publish;

import org.jspecify.annotations.NullMarked;
