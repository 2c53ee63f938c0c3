package dev.ackord.cli.doctor;

import java.util.List;
import java.util.stream.Stream;

/** Judges a broker or controller by the defaults that it gives to topics and groups. */
record BrokerRules(Component broker) {
    static final String MIN_ISR = "min.insync.replicas";
    static final String UNCLEAN = "unclean.leader.election.enable";
    private static final String REPLICAS = "default.replication.factor";
    private static final String AUTO_CREATE = "auto.create.topics.enable";
    private static final String OFFSETS_REPLICAS = "offsets.topic.replication.factor";
    private static final String OFFSETS_RETENTION = "offsets.retention.minutes";
    private static final String TRANSACTIONS_REPLICAS = "transaction.state.log.replication.factor";
    private static final String TRANSACTIONS_MIN_ISR = "transaction.state.log.min.isr";
    private static final long WEEK_IN_MINUTES = 10_080;

    List<Finding> check() {
        topicDefaults();
        if (!isControllerOnly()) {
            autoCreation();
            internalTopics();
            groups();
            replication();
        }
        return broker.findings();
    }

    boolean isController() {
        return broker.written("process.roles").contains("controller");
    }

    boolean isControllerOnly() {
        return broker.written("process.roles").strip().equals("controller");
    }

    /** For when no controller's settings are at hand. */
    void noteMissingController() {
        if (broker.written("process.roles").strip().equals("broker") && broker.isAbove(MIN_ISR, 1)) {
            broker.report(
                    Rule.MIN_ISR_ON_BROKER_ONLY,
                    MIN_ISR,
                    "In a new cluster the controllers' min.insync.replicas overrides this one, and theirs is 1 unless it is set.",
                    "Set it and default.replication.factor on the controllers too, and name their file.");
        }
    }

    /** For when the number of brokers is known. */
    void noteTooFewBrokers(int brokers) {
        // Someone who asks for more replicas than there are brokers here has probably defined the rest elsewhere.
        boolean moreElsewhere = Stream.of(REPLICAS, OFFSETS_REPLICAS)
                .anyMatch(key -> broker.isSet(key) && broker.isAbove(key, brokers));
        if (!isControllerOnly() && broker.isAbove(OFFSETS_REPLICAS, brokers)) {
            Finding finding = Rule.TOO_FEW_BROKERS.at(
                    broker.placeOf(OFFSETS_REPLICAS),
                    OFFSETS_REPLICAS,
                    broker.show(OFFSETS_REPLICAS) + " is more than the brokers in this file (" + brokers
                            + "). Without more, no consumer group can work.",
                    "Run three brokers.");
            broker.report(moreElsewhere ? finding.asPossibility() : finding);
        }
    }

    private void topicDefaults() {
        if (broker.is(REPLICAS, 1)) {
            broker.report(
                    Rule.SINGLE_REPLICA_DEFAULT,
                    REPLICAS,
                    "With " + broker.show(REPLICAS)
                            + ", a new topic has one copy, whatever acks and min.insync.replicas say. It is lost with that disk.",
                    "Set default.replication.factor=3.");
        }
        if (broker.is(MIN_ISR, 1)) {
            broker.report(
                    Rule.MIN_ISR_1,
                    MIN_ISR,
                    "With " + broker.show(MIN_ISR)
                            + ", acks=all succeeds when the leader alone is in sync. Those records are lost with its disk.",
                    "Set min.insync.replicas=2, with three replicas.");
        } else if (broker.exceeds(MIN_ISR, REPLICAS)) {
            broker.report(
                    Rule.MIN_ISR_ABOVE_REPLICAS,
                    MIN_ISR,
                    broker.show(MIN_ISR) + " is above " + broker.show(REPLICAS)
                            + ". Kafka then asks for the smaller number, without an error.",
                    "Use three replicas and min.insync.replicas=2.");
        } else if (broker.number(REPLICAS)
                .filter(replicas -> broker.is(MIN_ISR, replicas))
                .isPresent()) {
            broker.report(
                    Rule.NO_SPARE_REPLICA,
                    MIN_ISR,
                    broker.show(MIN_ISR)
                            + " equals the number of replicas, so writes stop whenever one broker restarts.",
                    "Use one more replica than min.insync.replicas.");
        }
        if (broker.is(UNCLEAN, true)) {
            broker.report(uncleanElection(broker.placeOf(UNCLEAN)));
        }
    }

    static Finding uncleanElection(Place place) {
        return Rule.UNCLEAN_ELECTION.at(
                place,
                UNCLEAN,
                "A replica that is out of sync may become leader, and the acknowledged records that it lacks are then lost.",
                "Set unclean.leader.election.enable=false.");
    }

    private void autoCreation() {
        if (broker.is(AUTO_CREATE, true)) {
            boolean single = broker.is(REPLICAS, 1);
            broker.report(
                    single ? Rule.AUTO_CREATION : Rule.AUTO_CREATION_REPLICATED,
                    AUTO_CREATE,
                    "With " + broker.show(AUTO_CREATE) + ", a mistyped name makes a new topic that nobody reads"
                            + (single ? ", with one copy." : "."),
                    "Set auto.create.topics.enable=false.");
        }
    }

    private void internalTopics() {
        if (broker.is(OFFSETS_REPLICAS, 1)) {
            broker.report(
                    Rule.WEAK_INTERNAL_TOPIC,
                    OFFSETS_REPLICAS,
                    "Committed offsets have one copy. Groups stop while its broker is down, and start over if its disk is lost.",
                    "Set " + OFFSETS_REPLICAS + "=3 before the first group connects.");
        }
        Stream.of(TRANSACTIONS_REPLICAS, TRANSACTIONS_MIN_ISR)
                .filter(key -> broker.is(key, 1))
                .forEach(key -> broker.report(
                        Rule.WEAK_INTERNAL_TOPIC,
                        key,
                        "With " + broker.show(key)
                                + ", a transaction's state may have one copy. If that is lost, the transaction can hang or be done twice.",
                        "Use three replicas, and " + TRANSACTIONS_MIN_ISR + "=2."));
    }

    private void groups() {
        if (broker.isBelow(OFFSETS_RETENTION, WEEK_IN_MINUTES)) {
            broker.report(
                    Rule.OFFSETS_EXPIRE,
                    OFFSETS_RETENTION,
                    "With " + broker.show(OFFSETS_RETENTION)
                            + ", a group that is stopped for less than a week can lose its offsets. It then repeats or skips records.",
                    "Keep offsets at least as long as the topics keep records.");
        }
        if (broker.isBelow("offset.metadata.max.bytes", 4_096)) {
            broker.report(
                    Rule.SMALL_COMMIT_METADATA,
                    "offset.metadata.max.bytes",
                    "With " + broker.show("offset.metadata.max.bytes")
                            + ", a commit holds less of an Ackord listener's done-set, so a restart may repeat more.",
                    "Keep the default of 4096, or more.");
        }
    }

    private void replication() {
        String lag = "replica.lag.time.max.ms";
        String wait = "replica.fetch.wait.max.ms";
        if (broker.exceeds(wait, lag)) {
            broker.report(
                    Rule.REFUSED_AT_START,
                    broker.either(lag, wait),
                    broker.show(wait) + " is above " + broker.show(lag) + ", so the broker does not start.",
                    "Keep " + wait + " well below " + lag + ".");
        }
    }
}
