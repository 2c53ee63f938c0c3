package dev.ackord.lab;

import dev.ackord.testkit.Verdict;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What is counted in a run. The last three are observed in the topic or the group, and all others come from the ledger. */
public enum Measure {
    ACKNOWLEDGED("acknowledged"),
    /** Sends that were never acknowledged, including those whose outcome is unknown. */
    FAILED("failed"),
    UNKNOWN("of unknown outcome"),
    LOST("lost"),
    DUPLICATED("duplicated"),
    REORDERED("reordered"),
    STUCK("stuck unread"),
    FAILED_YET_ARRIVED("failed yet arrived"),
    KEYS_MOVED("keys moved"),
    IDLE_CONSUMERS("left idle"),
    HANDLERS_AT_ONCE("handled at once");

    /** A run with any of these is not safe. */
    public static final List<Measure> HARMS = List.of(LOST, DUPLICATED, REORDERED, STUCK, FAILED_YET_ARRIVED);

    private final String words;

    Measure(String words) {
        this.words = words;
    }

    /** Follows a number, as in "3 lost". */
    public String words() {
        return words;
    }

    public boolean isFromLedger() {
        return this != KEYS_MOVED && this != IDLE_CONSUMERS && this != HANDLERS_AT_ONCE;
    }

    static Map<Measure, Integer> of(Verdict verdict) {
        return new EnumMap<>(Map.of(
                ACKNOWLEDGED, verdict.acknowledged(),
                FAILED, verdict.failed() + verdict.unknown(),
                UNKNOWN, verdict.unknown(),
                LOST, verdict.lost(),
                DUPLICATED, verdict.repeated(),
                REORDERED, verdict.reordered(),
                STUCK, verdict.waitingIds().size(),
                FAILED_YET_ARRIVED, verdict.unacknowledgedArrivalIds().size()));
    }
}
