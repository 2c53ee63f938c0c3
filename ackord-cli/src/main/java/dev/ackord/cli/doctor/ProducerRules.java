package dev.ackord.cli.doctor;

import java.util.List;
import java.util.Optional;

/** Judges a producer. */
record ProducerRules(Component producer) {
    private static final String ACKS = "acks";
    private static final String IDEMPOTENCE = "enable.idempotence";
    private static final String RETRIES = "retries";
    private static final String IN_FLIGHT = "max.in.flight.requests.per.connection";
    private static final String DELIVERY_TIMEOUT = "delivery.timeout.ms";
    private static final String REQUEST_TIMEOUT = "request.timeout.ms";
    private static final String LINGER = "linger.ms";
    private static final String BACKOFF = "retry.backoff.ms";
    private static final long MAX_IDEMPOTENT_IN_FLIGHT = 5;
    private static final long DEFAULT_BROKER_TRANSACTION_LIMIT_MS = 900_000;
    private static final long DEFAULT_METADATA_AGE_MS = 300_000;

    List<Finding> check() {
        acknowledgements();
        idempotence();
        retries();
        timeouts();
        partitioning();
        return producer.findings();
    }

    private void acknowledgements() {
        if (producer.is(ACKS, 0)) {
            producer.report(
                    Rule.ACKS_0,
                    ACKS,
                    "With acks=0 a send succeeds before any broker has the record. Whatever is dropped on the way is lost without an error.",
                    "Set acks=all, which is the default.");
        } else if (producer.is(ACKS, 1)) {
            producer.report(
                    Rule.ACKS_1,
                    ACKS,
                    "With acks=1 a send succeeds when the leader alone has the record. If the leader then dies, the record is lost.",
                    "Set acks=all, which is the default.");
        }
    }

    private void idempotence() {
        Optional<String> conflict = producer.is(ACKS, 0) || producer.is(ACKS, 1)
                ? Optional.of(ACKS)
                : Optional.of(RETRIES).filter(key -> producer.is(key, 0));
        if (producer.is(IDEMPOTENCE, false)) {
            producer.report(
                    Rule.IDEMPOTENCE_OFF,
                    IDEMPOTENCE,
                    "Idempotence is off, so a retry after a lost acknowledgement writes the record twice.",
                    "Remove enable.idempotence=false.");
            withoutIdempotence(IDEMPOTENCE);
        } else if (conflict.isPresent() && !producer.isSet(IDEMPOTENCE)) {
            producer.report(Rule.IDEMPOTENCE_SILENTLY_OFF.at(
                    producer.placeOf(conflict.get()),
                    IDEMPOTENCE,
                    "With " + producer.show(conflict.get())
                            + " the client turns idempotence off silently, so a record that is sent again can be written twice.",
                    "Remove " + conflict.get()
                            + ", and set enable.idempotence=true so that the client refuses such a conflict."));
            withoutIdempotence(conflict.get());
        } else if (producer.is(IDEMPOTENCE, true)) {
            conflict.ifPresent(this::conflictsWithIdempotence);
        }
        // The client checks this one even where it then turns idempotence off.
        if (producer.is(IDEMPOTENCE, true) && producer.isAbove(IN_FLIGHT, MAX_IDEMPOTENT_IN_FLIGHT)) {
            conflictsWithIdempotence(IN_FLIGHT);
        }
    }

    private void conflictsWithIdempotence(String key) {
        producer.report(
                Rule.REFUSED_AT_START,
                key,
                producer.show(key) + " conflicts with " + producer.show(IDEMPOTENCE)
                        + ", so the producer does not start.",
                "Remove " + key + ".");
    }

    private void withoutIdempotence(String cause) {
        if (producer.isAbove(RETRIES, 0) && producer.isAbove(IN_FLIGHT, 1) && !producer.is(ACKS, 0)) {
            producer.report(Rule.RETRIES_REORDER.at(
                    producer.placeOf(producer.either(IN_FLIGHT, cause)),
                    IN_FLIGHT,
                    "Without idempotence, and with " + producer.show(IN_FLIGHT)
                            + ", a retried batch lands behind later ones.",
                    "Keep idempotence on, or set " + IN_FLIGHT + "=1."));
        }
        if (producer.isSet("transactional.id")) {
            producer.report(
                    Rule.REFUSED_AT_START,
                    "transactional.id",
                    "Transactions need idempotence, which is off here, so the producer does not start.",
                    "Use acks=all with retries and idempotence.");
        }
    }

    private void retries() {
        String fix = "Remove retries, and let delivery.timeout.ms bound them.";
        if (producer.is(RETRIES, 0)) {
            producer.report(
                    Rule.NO_RETRIES,
                    RETRIES,
                    "With retries=0 every change of leader fails sends, and those records are lost unless the code sends them again.",
                    fix);
        } else if (producer.isBelow(RETRIES, 10)) {
            producer.report(
                    Rule.FEW_RETRIES,
                    RETRIES,
                    producer.show(RETRIES) + " can be used up before a new leader is elected, and the send then fails.",
                    fix);
        }
        if (producer.exceeds(BACKOFF, "retry.backoff.max.ms")) {
            producer.report(
                    Rule.NO_EFFECT,
                    producer.either(BACKOFF, "retry.backoff.max.ms"),
                    producer.show(BACKOFF) + " is above " + producer.show("retry.backoff.max.ms")
                            + ", so every retry waits for the latter.",
                    "Raise retry.backoff.max.ms.");
        }
    }

    private void timeouts() {
        long attempt = producer.number(REQUEST_TIMEOUT)
                .flatMap(request -> producer.number(LINGER).map(linger -> linger + request))
                .orElse(0L);
        if (producer.isBelow(DELIVERY_TIMEOUT, attempt)) {
            String conflict = producer.show(DELIVERY_TIMEOUT) + " is below " + producer.show(LINGER) + " plus "
                    + producer.show(REQUEST_TIMEOUT);
            String fix = "Set delivery.timeout.ms to several times request.timeout.ms.";
            if (producer.isSet(DELIVERY_TIMEOUT)) {
                producer.report(
                        Rule.REFUSED_AT_START, DELIVERY_TIMEOUT, conflict + ", so the producer does not start.", fix);
            } else {
                producer.report(
                        Rule.DELIVERY_TIMEOUT,
                        producer.either(REQUEST_TIMEOUT, LINGER),
                        conflict
                                + ". The client raises it to their sum, which leaves no time for a retry, and a send that times out may have been written.",
                        fix);
            }
        } else if (producer.exceeds(BACKOFF, DELIVERY_TIMEOUT)
                && producer.exceeds("retry.backoff.max.ms", DELIVERY_TIMEOUT)) {
            producer.report(
                    Rule.DELIVERY_TIMEOUT,
                    BACKOFF,
                    producer.show(BACKOFF) + " is above " + producer.show(DELIVERY_TIMEOUT)
                            + ", so a send times out before its first retry.",
                    "Lower retry.backoff.ms.");
        }
        if (producer.isSet("transactional.id")
                && producer.isAbove("transaction.timeout.ms", DEFAULT_BROKER_TRANSACTION_LIMIT_MS)) {
            producer.report(
                    Rule.TIMEOUTS_CONFLICT,
                    "transaction.timeout.ms",
                    producer.show("transaction.timeout.ms")
                            + " is above the 15 minutes that brokers allow by default, so transactions cannot begin.",
                    "Lower it, or raise transaction.max.timeout.ms on the brokers.");
        }
        if (producer.exceeds("batch.size", "buffer.memory")) {
            producer.report(
                    Rule.REFUSED_AT_START,
                    producer.either("batch.size", "buffer.memory"),
                    producer.show("batch.size") + " does not fit into " + producer.show("buffer.memory")
                            + ", so every send fails.",
                    "Make buffer.memory many times batch.size.");
        }
    }

    private void partitioning() {
        String message = "Records with the same key go to different partitions, so they can overtake each other.";
        if (producer.is("partitioner.class", "org.apache.kafka.clients.producer.RoundRobinPartitioner")) {
            producer.report(Rule.KEYS_IGNORED, "partitioner.class", message, "Remove partitioner.class.");
        } else if (producer.is("partitioner.ignore.keys", true) && !producer.isSet("partitioner.class")) {
            producer.report(Rule.KEYS_IGNORED, "partitioner.ignore.keys", message, "Remove partitioner.ignore.keys.");
        }
        if (producer.isAbove("metadata.max.age.ms", DEFAULT_METADATA_AGE_MS)) {
            producer.report(
                    Rule.STALE_METADATA,
                    "metadata.max.age.ms",
                    "After a topic grows, this producer places keys the old way for up to "
                            + producer.show("metadata.max.age.ms") + ".",
                    "Restart producers after adding partitions.");
        }
    }
}
