/** Runs {@code @KafkaListener} methods on Ackord, and brings the inbox and the outbox into Spring's transactions. */
@NullMarked
package dev.ackord.spring;

import org.jspecify.annotations.NullMarked;
