/** Publishers: sends that are durable, and never fail in silence. */
@NullMarked
package dev.ackord.publish;

import org.jspecify.annotations.NullMarked;
