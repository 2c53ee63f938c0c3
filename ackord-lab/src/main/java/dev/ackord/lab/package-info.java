/** Runs scenarios on real brokers, and reports what the ledger found. */
@NullMarked
package dev.ackord.lab;

import org.jspecify.annotations.NullMarked;
