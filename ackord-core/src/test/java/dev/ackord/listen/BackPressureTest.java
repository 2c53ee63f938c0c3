package dev.ackord.listen;

import static dev.ackord.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class BackPressureTest extends Scene {
    @ParameterizedTest
    @ProtocolSource
    void aMemberThatWantsNoRecordsSurvivesARebalance(Protocol protocol) {
        createTopic(4);
        Listener paused = protocol.on(listener()).start(this::note);
        awaitAssigned(paused, 4);
        paused.pause();

        awaitAssigned(protocol.on(listener()).start(this::note), 2);
        awaitAssigned(paused, 2);
        paused.resume();
        sendEvents(100, 8, 4);

        eventually(() -> ledger.verdict().assertClean());
        assertThat(paused.health().state()).isEqualTo(Health.State.RUNNING);
    }

    @Test
    void oneBlockedPartitionCannotFillEvenASmallBuffer() throws Exception {
        createTopic(2);
        sendEvents(2000, 1, 1);
        Gate blocked = gate();
        listener().buffer(100, 1 << 20).concurrency(2).start(record -> {
            if (record.partition() == 0) {
                blocked.pass();
            }
            note(record);
        });
        blocked.awaitReached();

        send(List.of(record(1, "other", "free")));

        awaitHandled("free");
    }
}
