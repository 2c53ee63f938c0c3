/** Ackord and its peers, each used as its documentation advises. */
@NullMarked
package dev.ackord.benchmarks.contenders;

import org.jspecify.annotations.NullMarked;
