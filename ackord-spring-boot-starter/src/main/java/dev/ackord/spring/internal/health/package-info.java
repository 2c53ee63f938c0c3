/** The health indicator, for both Boot lines. Nothing here is API. */
@NullMarked
package dev.ackord.spring.internal.health;

import org.jspecify.annotations.NullMarked;
