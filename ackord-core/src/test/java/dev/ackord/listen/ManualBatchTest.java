package dev.ackord.listen;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ManualBatchTest extends Scene {
    @ParameterizedTest
    @EnumSource(names = {"MANUAL", "MANUAL_IMMEDIATE"})
    void theRecordsBeforeANamedFailureDoNotWaitForAnAcknowledgementThatIsVoid(AckMode mode) {
        createTopic(1);
        send("a1", "a2", "poison", "a3");

        listener().ackMode(mode).attempts(1).startManualBatch((records, ack) -> {
            for (var record : records) {
                if (record.value().equals("poison")) {
                    throw new RecordFailedException(record, new IllegalStateException("poison"));
                }
                note(record);
            }
            ack.acknowledge();
        });

        awaitCommitted(4);
        assertThat(handled).containsOnly("a1", "a2", "a3");
        assertThat(deadLetters()).containsExactly("poison");
    }
}
