/** Start at {@code Ackord.connect}. */
@NullMarked
package dev.ackord;

import org.jspecify.annotations.NullMarked;
