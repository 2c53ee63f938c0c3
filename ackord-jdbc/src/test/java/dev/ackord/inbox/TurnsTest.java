package dev.ackord.inbox;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TurnsTest {
    private long seconds;
    private final Turns turns = new Turns(false, () -> SECONDS.toNanos(seconds));

    @Test
    void afterItsFirstDeadlockAHandlerGivesWayWheneverItRunsBesideOthers() {
        assertThat(turns.adviseGivingWay()).isFalse();
        turns.onDeadlock();
        assertThat(turns.adviseGivingWay()).isFalse();
        assertThat(waitOutTurns()).isEqualTo(30);
        assertThat(turns.adviseGivingWay()).isTrue();
    }

    @Test
    void turnsLastLongerWhileTheTroubleComesStraightBack() {
        for (long expected : new long[] {1, 4, 16, 64, 256, 600, 600}) {
            turns.onLongWait();
            assertThat(waitOutTurns()).isEqualTo(expected);
        }
        seconds += 10;
        turns.onLongWait();
        assertThat(waitOutTurns()).isEqualTo(1);
    }

    private long waitOutTurns() {
        long start = seconds;
        while (turns.areTaken()) {
            seconds++;
        }
        return seconds - start;
    }
}
