/** The stories: one fault each, met by risky set-ups and by a safe one. */
@NullMarked
package dev.ackord.lab.scenarios;

import org.jspecify.annotations.NullMarked;
