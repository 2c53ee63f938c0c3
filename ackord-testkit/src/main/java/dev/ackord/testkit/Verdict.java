package dev.ackord.testkit;

import java.util.List;

/**
 * What a {@link Ledger} found.
 *
 * @param acknowledged events whose sender was told "success"
 * @param failed events that were refused for certain
 * @param unknown events whose send timed out, broke off or has no answer yet; they never count as lost
 * @param arrivals deliveries, repeats included
 * @param lostIds acknowledged, and never arrived
 * @param waitingIds acknowledged, not arrived, and still to be read by the group
 * @param repeatedIds one entry for each delivery after an event's first
 * @param reorderedIds first arrived after an event of their key that was sent later
 * @param unacknowledgedArrivalIds arrived, although the sender was never told "success"
 * @param unexpectedIds arrived, and were never sent
 */
public record Verdict(
        int acknowledged,
        int failed,
        int unknown,
        int arrivals,
        List<String> lostIds,
        List<String> waitingIds,
        List<String> repeatedIds,
        List<String> reorderedIds,
        List<String> unacknowledgedArrivalIds,
        List<String> unexpectedIds) {
    private static final int SHOWN_IDS = 5;

    public int lost() {
        return lostIds.size();
    }

    public int repeated() {
        return repeatedIds.size();
    }

    public int reordered() {
        return reorderedIds.size();
    }

    /** Each acknowledged event arrived once and in order. A ledger with nothing acknowledged proves nothing. */
    public boolean isClean() {
        return acknowledged > 0
                && lost() == 0
                && waitingIds.isEmpty()
                && repeated() == 0
                && reordered() == 0
                && unexpectedIds.isEmpty();
    }

    /** Throws an {@link AssertionError} with the counts and the first ids, unless {@link #isClean()} */
    public void assertClean() {
        if (!isClean()) {
            throw new AssertionError("The ledger is not clean: " + this);
        }
    }

    @Override
    public String toString() {
        return acknowledged + " acknowledged, " + failed + " failed, " + unknown + " unknown, "
                + describe("lost", lostIds) + ", " + describe("repeated", repeatedIds) + ", "
                + describe("reordered", reorderedIds)
                + (waitingIds.isEmpty() ? "" : ", " + describe("waiting", waitingIds))
                + (unexpectedIds.isEmpty() ? "" : ", " + describe("never sent", unexpectedIds));
    }

    private static String describe(String what, List<String> ids) {
        if (ids.isEmpty()) {
            return "0 " + what;
        }
        String first = String.join(", ", ids.subList(0, Math.min(ids.size(), SHOWN_IDS)));
        return ids.size() + " " + what + " (" + first + (ids.size() > SHOWN_IDS ? ", ...)" : ")");
    }
}
