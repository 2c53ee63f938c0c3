/** What Ackord's modules share. It is not API, and changes without notice. */
@NullMarked
package dev.ackord.internal;

import org.jspecify.annotations.NullMarked;
