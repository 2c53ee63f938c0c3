/** What runs inside a broker's own process. Not API. */
@NullMarked
package dev.ackord.testkit.internal;

import org.jspecify.annotations.NullMarked;
