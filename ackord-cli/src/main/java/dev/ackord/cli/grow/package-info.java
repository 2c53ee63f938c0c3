/** {@code ackord grow}: adds partitions without letting a later event overtake an earlier one. */
@NullMarked
package dev.ackord.cli.grow;

import org.jspecify.annotations.NullMarked;
