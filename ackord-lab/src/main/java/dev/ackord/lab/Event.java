package dev.ackord.lab;

/**
 * Something that happened in a run.
 *
 * @param millis since the run began
 * @param text a sentence; for a leader, an ISR or a commit only the new value
 */
public record Event(long millis, Kind kind, String text) {
    /** The leader and the ISR are those of partition 0. A commit is the sum over all partitions. */
    public enum Kind {
        STEP,
        FAULT,
        LEADER,
        ISR,
        COMMIT
    }

    public static final String NO_LEADER = "none";

    public String sentence() {
        return switch (kind) {
            case STEP, FAULT -> text;
            case LEADER -> text.equals(NO_LEADER) ? "The partition has no leader." : "Broker " + text + " leads.";
            case ISR -> "The ISR is " + text + ".";
            case COMMIT -> "The group's committed offset is " + text + ".";
        };
    }
}
