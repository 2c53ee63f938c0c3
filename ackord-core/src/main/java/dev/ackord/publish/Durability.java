package dev.ackord.publish;

/** What a successful send promises. Every choice but the first gives something up. */
public enum Durability {
    /** The record survives the loss of a broker, and retries neither duplicate nor reorder it. The default. */
    REPLICATED,
    /** As {@link #REPLICATED}, but topics that cannot survive the loss of a broker are accepted. */
    ANY_TOPIC,
    /** As {@link #REPLICATED}, but with idempotence off: retries may duplicate and reorder. */
    WITHOUT_IDEMPOTENCE,
    /** {@code acks=1}, on any topic: records are lost if their leader dies, and retries may duplicate and reorder. */
    LEADER_ONLY,
    /** {@code acks=0}, on any topic: success means only that the record was written to a socket. */
    FIRE_AND_FORGET
}
