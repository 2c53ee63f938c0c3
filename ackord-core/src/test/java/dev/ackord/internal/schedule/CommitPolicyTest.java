package dev.ackord.internal.schedule;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.listen.AckMode;
import dev.ackord.listen.Ordering;
import dev.ackord.listen.SliceHandler.Form;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class CommitPolicyTest {
    @Test
    void aCommitThatOutlastsTheAckTimeLeavesTheNextOneItsTime() {
        CommitPolicy policy = new CommitPolicy(new Rules(
                Ordering.PARTITION,
                false,
                1,
                Form.RECORD,
                true,
                AckMode.TIME,
                Duration.ofMillis(100),
                1,
                1,
                1000,
                1000,
                Double.POSITIVE_INFINITY));
        policy.onDone(false, at(90));
        policy.onBegin(at(100));
        for (int record = 0; record < 3; record++) {
            policy.onDone(false, at(110));
        }
        assertThat(policy.freeWorkers(0)).isZero();

        policy.onConfirmed(at(400));

        assertThat(policy.freeWorkers(0)).isOne();
        assertThat(policy.dueAt(false, true)).isEqualTo(at(490));
    }

    private static long at(long millis) {
        return MILLISECONDS.toNanos(millis);
    }
}
