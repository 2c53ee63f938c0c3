package dev.ackord.listen;

import static dev.ackord.support.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class AtMostOnceTest extends Scene {
    private ListenerBuilder<String, String> atMostOnce() {
        return listener().ackMode(AckMode.AT_MOST_ONCE);
    }

    @Test
    void aRecordIsCommittedBeforeItIsHandled() {
        createTopic(1);
        send("a", "b", "c");
        List<Long> committedAhead = new CopyOnWriteArrayList<>();

        atMostOnce().start(record -> committedAhead.add(committed() - record.offset()));

        await().until(() -> committedAhead.size() == 3);
        assertThat(committedAhead).allMatch(ahead -> ahead > 0);
    }

    @Test
    void aFailedRecordIsDeadLetteredWithNoRetry() {
        createTopic(1);
        send("a1", "a2");

        atMostOnce().start(record -> {
            if (call(record) > 0 && record.offset() == 0) {
                throw new IllegalStateException("always");
            }
            note(record);
        });

        awaitHandled("a2");
        assertThat(calls("a1")).isEqualTo(1);
        assertThat(deadLetters()).containsExactly("a1");
    }

    @Test
    void aCleanStopLosesNothing() {
        createTopic(1);
        sendEvents(400, 4, 1);
        try (Listener first = atMostOnce().setting("max.poll.records", 50).start(record -> {
            Thread.sleep(5);
            note(record);
        })) {
            await().until(() -> first.stats().handled() > 0);
        }

        listener().start(this::note);

        awaitCommitted(400);
        ledger.verdict().assertClean();
    }
}
