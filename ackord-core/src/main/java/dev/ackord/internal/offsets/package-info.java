/** Which records of a partition are done, and how a commit stores that. */
@NullMarked
package dev.ackord.internal.offsets;

import org.jspecify.annotations.NullMarked;
