/** One annotation that gives a JUnit test a cluster, its faults and a ledger. */
@NullMarked
package dev.ackord.testkit.junit;

import org.jspecify.annotations.NullMarked;
