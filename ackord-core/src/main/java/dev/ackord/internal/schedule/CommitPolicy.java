package dev.ackord.internal.schedule;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.ackord.listen.AckMode;

/** The ack modes: when a commit is due, and when new work must wait for one. */
final class CommitPolicy {
    /** How long nothing must happen before the counting modes call the listener idle. */
    private static final long IDLE_NANOS = MILLISECONDS.toNanos(250);
    /** How long a per-record commit waits for quick handlers that could share it. */
    private static final long LINGER_NANOS = MILLISECONDS.toNanos(1);

    private static final BackOff RETRY = BackOff.ofMillis(5, 1000);
    private static final long UNLIMITED = Integer.MAX_VALUE;

    private final Rules rules;
    private final boolean counted;
    private final boolean timed;

    /** Done records that no confirmed commit covers. */
    private int uncommitted;
    /** Those of them that were done before the ack time ran out. */
    private int doneInTime;
    /** Those of them that the commit under way covers. */
    private int committing;

    private boolean changed;
    private boolean requested;
    private boolean blocked;
    private long firstChangeAt;
    private long lastChangeAt;
    private long begunAt;
    private long ackTimeEnd;
    private int failures;
    private long retryAt;

    CommitPolicy(Rules rules) {
        this.rules = rules;
        counted = rules.ackMode() == AckMode.COUNT || rules.ackMode() == AckMode.COUNT_TIME;
        timed = rules.ackMode() == AckMode.TIME || rules.ackMode() == AckMode.COUNT_TIME;
        ackTimeEnd = rules.ackTime().toNanos();
    }

    void onDone(boolean lastOfItsPoll, long now) {
        uncommitted++;
        if (now < ackTimeEnd) {
            doneInTime++;
        }
        onChange(lastOfItsPoll && !rules.commitsEachRecord(), now);
    }

    /** The commit point has moved. If that ends a poll, the modes that commit by poll are due. */
    void onChange(boolean endsPoll, long now) {
        if (!changed) {
            firstChangeAt = now;
        }
        changed = true;
        lastChangeAt = now;
        requested |= endsPoll && !counted && !timed;
    }

    void request() {
        requested = true;
    }

    /** Asks for a commit, and holds new work until one is confirmed. */
    void block() {
        requested = true;
        blocked = true;
    }

    /**
     * @param idle whether nothing runs or could start
     * @param quickHandler whether running records will be done in less time than a commit takes
     */
    long dueAt(boolean idle, boolean quickHandler) {
        if (!requested && !changed) {
            return Schedule.NEVER;
        }
        long byMode = switch (rules.ackMode()) {
            case RECORD -> idle || !quickHandler ? 0 : firstChangeAt + LINGER_NANOS;
            case MANUAL_IMMEDIATE, AT_MOST_ONCE -> 0;
            case BATCH, MANUAL -> uncommitted >= rules.maxPollRecords() ? 0 : Schedule.NEVER;
            case TIME -> ackTimeEnd;
            case COUNT -> dueByCount(idle);
            case COUNT_TIME -> Math.min(ackTimeEnd, dueByCount(idle));
        };
        return Math.max(retryAt, requested ? 0 : byMode);
    }

    long dueRegardlessOfMode() {
        return requested || changed ? retryAt : Schedule.NEVER;
    }

    /** How many more slices may start. This is what enforces each mode's bound on redelivery. */
    int freeWorkers(int running) {
        int free = rules.concurrency() - running;
        if (blocked || uncommitted > allowance() + 2L * rules.maxPollRecords()) {
            return 0;
        }
        return rules.ackMode() == AckMode.RECORD ? free - uncommitted : free;
    }

    void onBegin(long now) {
        committing = uncommitted;
        begunAt = now;
        changed = false;
        requested = false;
    }

    /** The ack time stands still while work waits for a commit, or one that outlasts it would leave the next nothing. */
    void onConfirmed(long now) {
        uncommitted -= committing;
        long worked = changed ? lastChangeAt - begunAt : 0;
        ackTimeEnd = now + rules.ackTime().toNanos() - worked;
        doneInTime = now < ackTimeEnd ? uncommitted : 0;
        blocked &= requested;
        failures = 0;
        retryAt = 0;
    }

    void onFailed(long now) {
        requested = true;
        retryAt = now + RETRY.nanosAfter(++failures);
    }

    private long dueByCount(boolean idle) {
        if (uncommitted >= rules.ackCount()) {
            return 0;
        }
        return idle ? lastChangeAt + IDLE_NANOS : Schedule.NEVER;
    }

    /** The uncommitted records that the mode allows on top of the batch bound. */
    private long allowance() {
        if (!counted && !timed) {
            return 0;
        }
        return Math.min(counted ? rules.ackCount() : UNLIMITED, timed ? doneInTime : UNLIMITED);
    }
}
