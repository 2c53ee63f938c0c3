/**
 * {@code ackord doctor}: can this configuration lose, repeat or reorder records? Readers turn files and clusters into
 * components, each a producer, consumer or broker with its settings under Kafka's names. Rules then judge those.
 */
@NullMarked
package dev.ackord.cli.doctor;

import org.jspecify.annotations.NullMarked;
