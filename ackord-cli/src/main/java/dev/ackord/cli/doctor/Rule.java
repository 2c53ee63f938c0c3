package dev.ackord.cli.doctor;

import static dev.ackord.cli.doctor.Risk.CAN_LOSE;
import static dev.ackord.cli.doctor.Risk.CAN_REORDER;
import static dev.ackord.cli.doctor.Risk.CAN_REPEAT;
import static dev.ackord.cli.doctor.Risk.UNKNOWN;
import static dev.ackord.cli.doctor.Severity.ERROR;
import static dev.ackord.cli.doctor.Severity.INFO;
import static dev.ackord.cli.doctor.Severity.WARNING;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Each kind of finding, with the lab scenario that shows it and what it adds to the verdict. */
enum Rule {
    // Producers
    ACKS_0(ERROR, "acks-0", CAN_LOSE),
    ACKS_1(ERROR, "acks-1", CAN_LOSE),
    IDEMPOTENCE_OFF(WARNING, "lost-ack", CAN_REPEAT),
    IDEMPOTENCE_SILENTLY_OFF(WARNING, "lost-ack", CAN_REPEAT),
    RETRIES_REORDER(WARNING, "in-flight-reorder", CAN_REORDER),
    NO_RETRIES(WARNING, "leader-failover", CAN_LOSE),
    FEW_RETRIES(INFO, "leader-failover", null),
    DELIVERY_TIMEOUT(WARNING, "delivery-timeout", CAN_REPEAT),
    KEYS_IGNORED(WARNING, "unkeyed-order", CAN_REORDER),
    STALE_METADATA(INFO, "partition-growth", null),

    // Consumers
    AUTO_COMMIT(WARNING, "auto-commit", CAN_LOSE),
    AUTO_COMMIT_RACE(ERROR, "auto-commit", CAN_LOSE),
    RESET_TO_LATEST(WARNING, "new-group-id", CAN_LOSE),
    RANDOM_GROUP(WARNING, "new-group-id", CAN_REPEAT),
    READS_ABORTED(WARNING, "aborted-transaction", CAN_REPEAT),
    MAY_READ_ABORTED(INFO, "aborted-transaction", null),
    TIGHT_POLL_INTERVAL(WARNING, "slow-handler", CAN_REPEAT),
    RARE_HEARTBEATS(WARNING, "heartbeat-loss", CAN_REPEAT),
    EAGER_REBALANCE(INFO, null, null),
    ACK_MODE(INFO, "ack-modes", null),
    SKIPS_FAILED_RECORDS(INFO, "poison-pill", null),

    // Brokers, topics and groups
    SINGLE_REPLICA(ERROR, "single-replica", CAN_LOSE),
    SINGLE_REPLICA_DEFAULT(WARNING, "single-replica", CAN_LOSE),
    MIN_ISR_1(WARNING, "min-isr-1", CAN_LOSE),
    MIN_ISR_ABOVE_REPLICAS(WARNING, "single-replica", null),
    NO_SPARE_REPLICA(WARNING, "not-enough-replicas", null),
    MIN_ISR_ON_BROKER_ONLY(INFO, "min-isr-1", UNKNOWN),
    UNCLEAN_ELECTION(ERROR, "unclean-election", CAN_LOSE),
    AUTO_CREATION(WARNING, "single-replica", CAN_LOSE),
    AUTO_CREATION_REPLICATED(INFO, null, null),
    WEAK_INTERNAL_TOPIC(WARNING, "lost-commit", CAN_REPEAT),
    TOO_FEW_BROKERS(WARNING, "not-enough-replicas", null),
    OFFSETS_EXPIRE(WARNING, "new-group-id", CAN_REPEAT),
    SMALL_COMMIT_METADATA(INFO, null, null),
    OFFLINE(ERROR, "min-isr-1", null),
    BELOW_MIN_ISR(ERROR, "not-enough-replicas", null),
    UNDER_REPLICATED(WARNING, "not-enough-replicas", null),
    OFFSET_OUT_OF_RANGE(ERROR, null, CAN_LOSE),
    PARTITION_WITHOUT_COMMIT(INFO, "new-group-id", null),
    ABANDONED_GROUP(INFO, "new-group-id", null),
    NO_ANSWER(WARNING, null, UNKNOWN),

    // Any file
    REFUSED_AT_START(ERROR, null, UNKNOWN),
    TIMEOUTS_CONFLICT(WARNING, null, null),
    COMMENT_IN_VALUE(ERROR, null, null),
    IGNORED_KEY(WARNING, null, null),
    MISSPELT_KEY(WARNING, null, null),
    NO_EFFECT(INFO, null, null),
    UNRESOLVED(INFO, null, UNKNOWN),
    PROFILE_NOT_NAMED(INFO, null, UNKNOWN),
    UNCHECKED(INFO, null, UNKNOWN);

    final Severity severity;
    final @Nullable String scenario;
    final @Nullable Risk risk;

    Rule(Severity severity, @Nullable String scenario, @Nullable Risk risk) {
        this.severity = severity;
        this.scenario = scenario;
        this.risk = risk;
    }

    Finding at(Place place, @Nullable String key, String message, String fix) {
        return new Finding(this, severity, risk, key, place, message, fix);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
