package dev.ackord.internal.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.internal.offsets.Checkpoint;
import dev.ackord.internal.offsets.DoneSet;
import org.junit.jupiter.api.Test;

class OffsetTrackerTest {
    private final OffsetTracker tracker = new OffsetTracker(new Checkpoint(10, 4, elevenToFourteen(), 4));

    @Test
    void skipsWhatAnEarlierOwnerDid() {
        assertThat(tracker.read(10, 4)).isFalse();
        assertThat(tracker.read(11, 4)).isTrue();
        assertThat(tracker.read(14, 4)).isTrue();
        assertThat(tracker.read(15, 4)).isFalse();
    }

    @Test
    void skipsNothingThatALaterLeaderWroteOverThoseOffsets() {
        assertThat(tracker.read(11, 4)).isTrue();
        assertThat(tracker.read(12, 5)).isFalse();
        assertThat(tracker.checkpoint(true).offset()).isEqualTo(13);
        assertThat(tracker.checkpoint(true).done()).isEqualTo(DoneSet.EMPTY);
    }

    @Test
    void keepsWhatItInheritedUntilItHasReadThatFar() {
        assertThat(tracker.checkpoint(true)).isEqualTo(new Checkpoint(10, 4, elevenToFourteen(), 4));
    }

    private static DoneSet elevenToFourteen() {
        DoneSet.Builder done = new DoneSet.Builder();
        done.add(11, 15);
        return done.build();
    }
}
