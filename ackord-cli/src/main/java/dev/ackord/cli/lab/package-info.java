/** {@code ackord lab}: plays scenarios on real brokers. */
@NullMarked
package dev.ackord.cli.lab;

import org.jspecify.annotations.NullMarked;
