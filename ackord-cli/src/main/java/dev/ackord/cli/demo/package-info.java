/** {@code ackord demo}: events travel through Kafka into a database exactly once, while processes are killed. */
@NullMarked
package dev.ackord.cli.demo;

import org.jspecify.annotations.NullMarked;
