/** {@code ackord cluster}: local brokers, and a console to break them by hand. */
@NullMarked
package dev.ackord.cli.cluster;

import org.jspecify.annotations.NullMarked;
