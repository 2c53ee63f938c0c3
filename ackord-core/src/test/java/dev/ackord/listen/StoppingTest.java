package dev.ackord.listen;

import static dev.ackord.support.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ackord.support.Waiting;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class StoppingTest extends Scene {
    @Test
    void atMostOnceARecordThatStopsTheListenerIsNotHandledAgain() {
        createTopic(1);
        send("a");

        Listener listener = listener().ackMode(AckMode.AT_MOST_ONCE).start(record -> {
            call(record);
            throw new NoClassDefFoundError("a missing library");
        });

        await().until(() -> listener.health().state() == Health.State.FAILED);
        listener.close();
        assertThat(calls("a")).isEqualTo(1);
    }

    @Test
    void aClassifierThatThrowsStopsTheListenerWithoutWaitingOutTheDrain() {
        createTopic(1);
        send("a1", "a2");

        Listener listener = listener()
                .drainTimeout(Waiting.LIMIT.plus(Duration.ofSeconds(10)))
                .classify(thrown -> {
                    throw new UnsupportedOperationException("a broken rule");
                })
                .start(record -> {
                    if (record.offset() == 1) {
                        throw new IllegalStateException("always");
                    }
                });

        assertThatThrownBy(() -> listener.awaitTermination(Waiting.LIMIT)).hasStackTraceContaining("a broken rule");
        assertThat(committed()).isEqualTo(1);
    }
}
