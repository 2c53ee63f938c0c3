package dev.ackord.listen;

import static dev.ackord.support.Waiting.eventually;
import static dev.ackord.support.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OrderingTest extends Scene {
    static Stream<Arguments> everyModeAndOrdering() {
        return Stream.of(AckMode.values())
                .flatMap(mode -> Stream.of(Ordering.values()).map(ordering -> Arguments.of(mode, ordering)));
    }

    @ParameterizedTest
    @MethodSource("everyModeAndOrdering")
    void everyRecordIsHandledOnceInItsOrderAndCommitted(AckMode mode, Ordering ordering) {
        createTopic(3);
        sendEvents(120, 12, 3);
        Overlaps overlaps = new Overlaps(record -> switch (ordering) {
            case PARTITION -> record.partition();
            case KEY -> record.key();
            case NONE -> record.value();
        });
        RecordHandler<String, String> handler = overlaps.around(record -> {
            Thread.sleep(record.offset() % 3);
            if (mode != AckMode.AT_MOST_ONCE && record.offset() % 10 == 4 && call(record) == 1) {
                throw new IllegalStateException("once");
            }
            note(record);
        });

        var builder = listener().ackMode(mode).ackTime(Duration.ofMillis(300)).ackCount(50);
        AckModes.start(builder.ordering(ordering).concurrency(8), mode, handler);

        eventually(() -> assertThat(handled).hasSizeGreaterThanOrEqualTo(120));
        awaitAllCommitted();
        assertThat(handled).hasSize(120).doesNotHaveDuplicates();
        assertThat(overlaps.found).isEmpty();
        if (ordering != Ordering.NONE) {
            ledger.verdict().assertClean();
        }
    }

    @Test
    void exactlyAsManyRecordsRunAtOnceAsTheConcurrencyAllows() {
        createTopic(1);
        sendEvents(40, 40, 1);
        Gate gate = gate();

        listener().ordering(Ordering.KEY).concurrency(16).start(record -> {
            call(record);
            gate.pass();
        });

        eventually(() -> assertThat(allCalls()).isGreaterThanOrEqualTo(16));
        throughout(A_WHILE, () -> assertThat(allCalls()).isEqualTo(16));
    }

    @Test
    void equalKeyBytesRunInOrderWhileNullKeysAndTombstonesPass() {
        createTopic(1);
        send(List.of(
                record(0, "k", "held"),
                record(0, "", "held-empty"),
                record(0, null, "held-null"),
                record(0, "k", null),
                record(0, "", "behind-empty"),
                record(0, null, "free"),
                record(0, null, null)));
        Gate gate = gate();
        List<String> seen = new CopyOnWriteArrayList<>();

        listener(new ByteArrayDeserializer(), new StringDeserializer())
                .ordering(Ordering.KEY)
                .concurrency(8)
                .start(record -> {
                    if (String.valueOf(record.value()).startsWith("held")) {
                        gate.pass();
                    }
                    seen.add(Arrays.toString(record.key()) + "=" + record.value());
                });

        eventually(() -> assertThat(seen).contains("null=free", "null=null"));
        throughout(A_WHILE, () -> assertThat(seen).hasSize(2));
        gate.open();
        awaitCommitted(7);
        assertThat(seen)
                .hasSize(7)
                .containsSubsequence("[107]=held", "[107]=null")
                .containsSubsequence("[]=held-empty", "[]=behind-empty");
    }

    @Test
    void anOrderingKeyOfTheUsersTakesThePlaceOfTheRecordKey() {
        createTopic(1);
        send("a-red", "b-red", "a-blue");
        Gate gate = gate();

        listener()
                .ordering(Ordering.KEY)
                .orderingKey(record -> colourOf(record))
                .concurrency(4)
                .start(record -> {
                    if (record.offset() == 0) {
                        gate.pass();
                    }
                    note(record);
                });

        awaitHandled("a-blue");
        throughout(A_WHILE, () -> assertThat(handled).containsExactly("a-blue"));
        gate.open();
        awaitCommitted(3);
        assertThat(handled).containsExactly("a-blue", "a-red", "b-red");
    }

    @Test
    void aRecordWhoseOrderingKeyThrowsIsDeadLetteredAndTheRestGoOn() {
        createTopic(1);
        send("a-red", "colourless", "b-red");

        listener()
                .ordering(Ordering.KEY)
                .orderingKey(record -> colourOf(record))
                .start(this::note);

        awaitCommitted(3);
        assertThat(handled).containsExactly("a-red", "b-red");
        assertThat(deadLetters()).containsExactly("colourless");
    }

    private static String colourOf(ConsumerRecord<String, String> record) {
        return record.value().split("-", -1)[1];
    }

    @Test
    void handlersRunOnThreadsOfTheUsersFactory() {
        createTopic(1);
        send("a");
        AtomicInteger made = new AtomicInteger();

        listener()
                .threadFactory(work -> new Thread(work, "mine-" + made.incrementAndGet()))
                .start(record -> handled.add(Thread.currentThread().getName()));

        awaitCommitted(1);
        assertThat(handled).singleElement().asString().startsWith("mine-");
    }
}
