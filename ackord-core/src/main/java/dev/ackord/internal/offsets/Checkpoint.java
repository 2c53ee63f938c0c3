package dev.ackord.internal.offsets;

import java.util.Optional;

/**
 * A place from which a partition can be resumed.
 *
 * @param offset the first record that is not done
 * @param offsetEpoch a leader epoch that the log must still hold up to the offset, or -1
 * @param doneEpoch the highest leader epoch among the done records, or -1
 */
public record Checkpoint(long offset, int offsetEpoch, DoneSet done, int doneEpoch) {
    public static final int NO_EPOCH = -1;

    public static Checkpoint at(long offset) {
        return new Checkpoint(offset, NO_EPOCH, DoneSet.EMPTY, NO_EPOCH);
    }

    public Optional<Integer> offsetEpochIfKnown() {
        return offsetEpoch == NO_EPOCH ? Optional.empty() : Optional.of(offsetEpoch);
    }
}
