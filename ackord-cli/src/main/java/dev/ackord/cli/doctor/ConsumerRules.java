package dev.ackord.cli.doctor;

import java.util.List;
import java.util.stream.Stream;

/**
 * Judges a consumer.
 *
 * @param besideTransactions whether the same application writes in transactions
 */
record ConsumerRules(Component consumer, boolean besideTransactions) {
    static final String AUTO_COMMIT = "enable.auto.commit";
    private static final String RESET = "auto.offset.reset";
    private static final String ISOLATION = "isolation.level";
    private static final String PROTOCOL = "group.protocol";
    private static final String SESSION = "session.timeout.ms";
    private static final String HEARTBEAT = "heartbeat.interval.ms";
    private static final String POLL_INTERVAL = "max.poll.interval.ms";
    private static final String POLL_RECORDS = "max.poll.records";
    private static final String ASSIGNORS = "partition.assignment.strategy";
    private static final String REQUEST_TIMEOUT = "request.timeout.ms";
    private static final long TIGHT_MILLIS_PER_RECORD = 100;

    List<Finding> check() {
        commits();
        startingPoint();
        isolation();
        polling();
        if (consumer.is(PROTOCOL, "consumer")) {
            Stream.of(SESSION, HEARTBEAT, ASSIGNORS).forEach(this::refusedByProtocol);
        } else if (consumer.is(PROTOCOL, "classic")) {
            refusedByProtocol("group.remote.assignor");
            classicMembership();
        }
        return consumer.findings();
    }

    private void commits() {
        String fix = "Set enable.auto.commit=false, and commit after the records are handled.";
        if (consumer.is(AUTO_COMMIT, true) && consumer.is(PROTOCOL, "consumer")) {
            consumer.report(
                    Rule.AUTO_COMMIT_RACE,
                    AUTO_COMMIT,
                    "With " + consumer.show(AUTO_COMMIT)
                            + " and group.protocol=consumer, clients 4.2 to 4.4 can commit a batch before it is handled. A crash then loses records, even in a plain loop.",
                    fix);
        } else if (consumer.is(AUTO_COMMIT, true)) {
            consumer.report(
                    Rule.AUTO_COMMIT,
                    AUTO_COMMIT,
                    "With " + consumer.show(AUTO_COMMIT)
                            + ", poll() and close() commit records whether or not they were handled. An exception or a worker thread then loses them.",
                    fix);
        } else if (consumer.is(AUTO_COMMIT, false) && consumer.isSet("auto.commit.interval.ms")) {
            consumer.report(
                    Rule.NO_EFFECT,
                    "auto.commit.interval.ms",
                    "auto.commit.interval.ms has no effect, since offsets are not committed automatically.",
                    "Remove it.");
        }
    }

    private void startingPoint() {
        if (consumer.is(RESET, "latest")) {
            consumer.report(
                    Rule.RESET_TO_LATEST,
                    RESET,
                    "With " + consumer.show(RESET)
                            + ", records are skipped wherever the group has no valid offset: in a new group, in a new partition, and after offsets expire.",
                    "Set auto.offset.reset=earliest.");
        }
        if (consumer.written("group.id").contains("${random.")) {
            consumer.report(
                    Rule.RANDOM_GROUP,
                    "group.id",
                    "The group's name changes at each start, so its offsets are forgotten and it reads everything again, or skips what came meanwhile.",
                    "Give the group a fixed name.");
        }
    }

    private void isolation() {
        if (consumer.is(ISOLATION, "read_uncommitted")) {
            consumer.report(
                    consumer.isSet(ISOLATION) || besideTransactions ? Rule.READS_ABORTED : Rule.MAY_READ_ABORTED,
                    ISOLATION,
                    "With " + consumer.show(ISOLATION)
                            + ", the consumer gets the records of aborted transactions, and gets them again when a producer retries.",
                    "Set isolation.level=read_committed. Where nobody uses transactions, it changes nothing.");
        }
    }

    private void polling() {
        consumer.number(POLL_INTERVAL)
                .flatMap(interval -> consumer.number(POLL_RECORDS).map(records -> interval / records))
                .filter(millis -> millis < TIGHT_MILLIS_PER_RECORD)
                .ifPresent(millis -> consumer.report(
                        Rule.TIGHT_POLL_INTERVAL,
                        consumer.either(POLL_INTERVAL, POLL_RECORDS),
                        consumer.show(POLL_INTERVAL) + " and " + consumer.show(POLL_RECORDS) + " leave " + millis
                                + " ms for each record. A slower poll gets the consumer evicted, and is handled again.",
                        "Lower max.poll.records, or raise max.poll.interval.ms."));
        if (consumer.number(REQUEST_TIMEOUT)
                .filter(timeout -> consumer.isAbove("fetch.max.wait.ms", timeout - 1))
                .isPresent()) {
            consumer.report(
                    Rule.TIMEOUTS_CONFLICT,
                    consumer.either("fetch.max.wait.ms", REQUEST_TIMEOUT),
                    consumer.show("fetch.max.wait.ms") + " is not below " + consumer.show(REQUEST_TIMEOUT)
                            + ", so each fetch from a quiet topic times out and drops its connection.",
                    "Keep fetch.max.wait.ms well below request.timeout.ms.");
        }
        if (consumer.isSet("default.api.timeout.ms") && consumer.exceeds(REQUEST_TIMEOUT, "default.api.timeout.ms")) {
            consumer.report(
                    Rule.TIMEOUTS_CONFLICT,
                    "default.api.timeout.ms",
                    consumer.show("default.api.timeout.ms") + " is below " + consumer.show(REQUEST_TIMEOUT)
                            + ", so a commit gives up before its first request does.",
                    "Keep default.api.timeout.ms above request.timeout.ms.");
        }
    }

    private void refusedByProtocol(String key) {
        if (consumer.isSet(key)) {
            consumer.report(
                    Rule.REFUSED_AT_START,
                    key,
                    key + " is not allowed with " + consumer.show(PROTOCOL) + ", so the consumer does not start.",
                    "Remove it.");
        }
    }

    private void classicMembership() {
        consumer.number(SESSION).ifPresent(session -> {
            String key = consumer.either(HEARTBEAT, SESSION);
            String fix = "Keep heartbeat.interval.ms to a third of session.timeout.ms at most.";
            if (consumer.isAbove(HEARTBEAT, session - 1)) {
                consumer.report(
                        Rule.REFUSED_AT_START,
                        key,
                        consumer.show(HEARTBEAT) + " is not below " + consumer.show(SESSION)
                                + ", so the consumer does not start.",
                        fix);
            } else if (consumer.isAbove(HEARTBEAT, (session + 2) / 3)) {
                consumer.report(
                        Rule.RARE_HEARTBEATS,
                        key,
                        "With " + consumer.show(HEARTBEAT) + " and " + consumer.show(SESSION)
                                + ", a short pause gets the consumer evicted, and another handles the same records.",
                        fix);
            }
            if (session < 6_000 || session > 1_800_000) {
                consumer.report(
                        Rule.TIMEOUTS_CONFLICT,
                        SESSION,
                        consumer.show(SESSION)
                                + " is outside the 6 seconds to 30 minutes that brokers allow by default, so the consumer cannot join its group.",
                        "Remove it, or widen group.min.session.timeout.ms and group.max.session.timeout.ms on the brokers.");
            }
        });
        if (consumer.exceeds(SESSION, POLL_INTERVAL)) {
            consumer.report(
                    Rule.TIMEOUTS_CONFLICT,
                    consumer.either(POLL_INTERVAL, SESSION),
                    consumer.show(POLL_INTERVAL) + " is below " + consumer.show(SESSION)
                            + ", so a busy consumer is evicted sooner than a dead one.",
                    "Keep max.poll.interval.ms above session.timeout.ms.");
        }
        if (consumer.isSet(ASSIGNORS)
                && consumer.written(ASSIGNORS).matches("(?s).*\\.(Range|RoundRobin|Sticky)Assignor.*")) {
            consumer.report(
                    Rule.EAGER_REBALANCE,
                    ASSIGNORS,
                    "With an eager assignor, each rebalance takes all partitions from all members, and work that is not committed is done again.",
                    "Consider CooperativeStickyAssignor alone, or group.protocol=consumer.");
        }
    }
}
