/** Listeners: their settings, their handlers and their health. */
@NullMarked
package dev.ackord.listen;

import org.jspecify.annotations.NullMarked;
