package dev.ackord.listen;

import static dev.ackord.support.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BatchListenerTest extends Scene {
    private static boolean isPoison(ConsumerRecord<String, String> record) {
        return record.value().equals("event-37") || record.value().equals("event-38");
    }

    @ParameterizedTest
    @EnumSource(names = {"PARTITION", "KEY"})
    void listsAreBoundedAndKeepTheOrderOfEachKey(Ordering ordering) {
        createTopic(3);
        sendEvents(1_500, 30, 3);
        List<Integer> sizes = new CopyOnWriteArrayList<>();

        listener()
                .ordering(ordering)
                .concurrency(4)
                .setting("max.poll.records", 50)
                .startBatch(records -> {
                    sizes.add(records.size());
                    Thread.sleep(records.get(0).offset() % 5);
                    records.forEach(this::note);
                });

        awaitAllCommitted();
        ledger.verdict().assertClean();
        assertThat(sizes).allMatch(size -> size >= 1 && size <= 50).anyMatch(size -> size > 1);
    }

    @ParameterizedTest
    @EnumSource
    void halvingFindsTheGuiltyAndDeadLettersNoInnocent(Ordering ordering) {
        createTopic(1);
        sendEvents(100, 7, 1);

        listener().ordering(ordering).concurrency(3).startBatch(records -> {
            if (records.stream().anyMatch(BatchListenerTest::isPoison)) {
                if (records.size() == 1) {
                    call(records.get(0));
                }
                throw new IllegalStateException("one of these");
            }
            records.forEach(this::note);
        });

        awaitCommitted(100);
        assertThat(deadLetters())
                .containsExactlyInAnyOrder("event-37", "event-38")
                .map(this::calls)
                .containsOnly(3);
        assertThat(handled).hasSize(98).doesNotHaveDuplicates();
        if (ordering != Ordering.NONE) {
            assertThat(ledger.verdict().reorderedIds()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PARTITION", "KEY"})
    void namingTheFailedRecordRepeatsNoneBeforeIt(Ordering ordering) {
        createTopic(1);
        sendEvents(100, 7, 1);

        listener().ordering(ordering).startBatch(records -> {
            for (ConsumerRecord<String, String> record : records) {
                if (isPoison(record) && call(record) > 0) {
                    throw new RecordFailedException(record, new IllegalStateException("this one"));
                }
                note(record);
            }
        });

        awaitCommitted(100);
        assertThat(deadLetters())
                .containsExactlyInAnyOrder("event-37", "event-38")
                .map(this::calls)
                .containsOnly(3);
        assertThat(handled).hasSize(98).doesNotHaveDuplicates();
        assertThat(ledger.verdict().reorderedIds()).isEmpty();
    }

    @Test
    void anInvalidRecordNeverReachesTheList() {
        createTopic(1);
        sendEvents(100, 7, 1);

        listener().validate(record -> assertValid(record)).startBatch(records -> records.forEach(this::note));

        awaitCommitted(100);
        assertThat(deadLetters()).containsExactly("event-37", "event-38");
        assertThat(handled).hasSize(98).doesNotHaveDuplicates();
    }

    private static void assertValid(ConsumerRecord<String, String> record) {
        if (isPoison(record)) {
            throw new IllegalArgumentException("invalid");
        }
    }

    @Test
    void aHandlerThatEmptiesItsListSkipsAndBreaksNothing() {
        createTopic(1);
        sendEvents(100, 7, 1);

        listener().startBatch(records -> {
            records.forEach(this::note);
            try {
                records.clear();
            } catch (UnsupportedOperationException readOnly) {
                // That is as good.
            }
        });

        awaitCommitted(100);
        ledger.verdict().assertClean();
    }

    @ParameterizedTest
    @EnumSource(names = {"MANUAL", "MANUAL_IMMEDIATE"})
    void aNackedListComesAgainAndAnAcknowledgedOneIsDone(AckMode mode) {
        createTopic(1);
        sendEvents(100, 7, 1);
        AtomicBoolean first = new AtomicBoolean(true);

        listener().ackMode(mode).startManualBatch((records, acknowledgment) -> {
            if (first.getAndSet(false)) {
                acknowledgment.nack(Duration.ofMillis(100));
            } else {
                records.forEach(this::note);
                acknowledgment.acknowledge();
            }
        });

        await().until(() -> committed() == 100);
        ledger.verdict().assertClean();
    }
}
