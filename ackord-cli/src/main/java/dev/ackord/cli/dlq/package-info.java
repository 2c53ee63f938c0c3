/** {@code ackord dlq}: lists, shows and replays the dead letters of Ackord and of Spring. */
@NullMarked
package dev.ackord.cli.dlq;

import org.jspecify.annotations.NullMarked;
