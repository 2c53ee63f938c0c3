/** Real Kafka brokers as child processes, and a ledger that judges what became of the events sent through them. */
@NullMarked
package dev.ackord.testkit;

import org.jspecify.annotations.NullMarked;
