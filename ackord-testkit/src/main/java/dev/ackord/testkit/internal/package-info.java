/** How child processes are started and ended, and what runs inside a broker's. Not API. */
@NullMarked
package dev.ackord.testkit.internal;

import org.jspecify.annotations.NullMarked;
