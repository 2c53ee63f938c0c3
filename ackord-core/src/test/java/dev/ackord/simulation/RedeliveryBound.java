package dev.ackord.simulation;

import static dev.ackord.simulation.Simulation.require;

import dev.ackord.internal.schedule.Rules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts, from the outside, what a crash of one member would have handled again. */
final class RedeliveryBound {
    private final Setup setup;
    private final Broker broker;
    private final Map<Event, Long> doneAt = new HashMap<>();
    private long ackTimeStart;
    private int inHand;

    RedeliveryBound(Setup setup, Broker broker) {
        this.setup = setup;
        this.broker = broker;
    }

    void onDone(Event event, long now) {
        doneAt.put(event, now);
    }

    /** What runs or is unacknowledged as a slice starts may yet become done, however far commits lag. */
    void onSliceStart(int runningOrUnacknowledged) {
        inHand = runningOrUnacknowledged;
    }

    /** The next ack time begins with the commit, but the wait after the last slice came back does not count. */
    void onCommit(long begunAt, long now, List<Event> stillInSlices) {
        long lastDoneAt = doneAt.keySet().stream()
                .filter(event -> !stillInSlices.contains(event))
                .map(doneAt::get)
                .reduce(begunAt, Math::max);
        ackTimeStart = begunAt + (now - lastDoneAt);
    }

    void onHandOver(int partition) {
        require(
                !setup.doneSetFits()
                        || doneAt.keySet().stream().allMatch(e -> e.partition != partition || broker.covers(e)),
                "a clean hand-over of %s left done records uncommitted",
                partition);
    }

    void forget(int partition) {
        doneAt.keySet().removeIf(event -> event.partition == partition);
    }

    void check() {
        doneAt.keySet().removeIf(broker::covers);
        Rules rules = setup.rules();
        long batch = 2L * rules.maxPollRecords() + inHand;
        long ackTimeEnd = ackTimeStart + rules.ackTime().toNanos();
        long inTime = doneAt.values().stream().filter(at -> at < ackTimeEnd).count();
        long bound = switch (rules.ackMode()) {
            case RECORD -> rules.concurrency();
            case BATCH, MANUAL, MANUAL_IMMEDIATE -> batch;
            case TIME -> inTime + batch;
            case COUNT -> rules.ackCount() + batch;
            case COUNT_TIME -> Math.min(inTime, rules.ackCount()) + batch;
            case AT_MOST_ONCE -> 0;
        };
        require(!setup.doneSetFits() || doneAt.size() <= bound, "a crash would repeat too much: %s", doneAt.keySet());
    }
}
