package dev.ackord.internal.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.EventIds;
import dev.ackord.internal.schedule.Failure;
import dev.ackord.internal.schedule.Task;
import dev.ackord.listen.FailureKind;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;

class DeadLetterHeadersTest {
    private static final Failure FAILURE = failure(Failure.Stage.HANDLER, "out of stock");

    /** Dead-letter topics never expire, so every later release must write and read this. */
    @Test
    void writesTheStoredFormat() {
        Headers letter = DeadLetterHeaders.of(record("orders", 3, new RecordHeaders()), "shipping", FAILURE, true);

        assertThat(letter)
                .containsExactlyElementsOf(new RecordHeaders()
                        .add("kafka_dlt-original-topic", text("orders"))
                        .add("kafka_dlt-original-partition", hex("00000003"))
                        .add("kafka_dlt-original-offset", hex("0000000100000002"))
                        .add("kafka_dlt-original-timestamp", hex("0000018bcfe56800"))
                        .add("kafka_dlt-original-timestamp-type", text("CreateTime"))
                        .add("kafka_dlt-original-consumer-group", text("shipping"))
                        .add("kafka_dlt-exception-fqcn", text("java.lang.IllegalStateException"))
                        .add("kafka_dlt-exception-cause-fqcn", text("java.lang.IllegalStateException"))
                        .add("kafka_dlt-exception-message", text("out of stock"))
                        .add(
                                "kafka_dlt-exception-stacktrace",
                                text("java.lang.IllegalStateException: out of stock\n\tat Shop.ship(Shop.java:7)\n")));
    }

    @Test
    void readsTheStoredReplayMarker() {
        assertThat(ReplayMarker.isForAnotherGroup(record("orders", 0, replayFor("shipping")), "billing"))
                .isTrue();
        assertThat(ReplayMarker.isForAnotherGroup(record("orders", 0, replayFor("shipping")), "shipping"))
                .isFalse();
        assertThat(ReplayMarker.isForAnotherGroup(record("invoices", 0, replayFor("shipping")), "billing"))
                .isFalse();
    }

    @Test
    void aNewEventWithAReplaysHeadersReachesEveryGroup() {
        Headers copied = replayFor("shipping");

        EventIds.stamp(copied, "the-next-event");

        assertThat(ReplayMarker.isForAnotherGroup(record("orders", 0, copied), "billing"))
                .isFalse();
    }

    @Test
    void aDamagedMarkerHidesARecordOnlyIfItStillNamesTheTopicAndAGroup() {
        for (int seed = 0; seed < 3_000; seed++) {
            Headers damaged = damage(replayFor("shipping"), new Random(seed));

            if (ReplayMarker.isForAnotherGroup(record("orders", 0, damaged), "billing")) {
                assertThat(damaged.lastHeader("ackord-replay-topic").value())
                        .as("seed %d", seed)
                        .isEqualTo(text("orders"));
                assertThat(damaged.lastHeader("ackord-replay-group").value())
                        .as("seed %d", seed)
                        .isNotEmpty();
            }
        }
    }

    /** Readers pair the nth topic with the nth partition, and send a replay to the last pair. */
    @Test
    void whateverHeadersARecordBringsItsLetterSaysWhereItFailedAndDoesNotGrowNextTime() {
        for (int seed = 0; seed < 3_000; seed++) {
            Random random = new Random(seed);
            Headers brought = new RecordHeaders();
            for (int earlier = random.nextInt(3); earlier > 0; earlier--) {
                String topic = random.nextBoolean() ? "orders" : "invoices";
                brought = DeadLetterHeaders.of(record(topic, random.nextInt(4), brought), "other", FAILURE, true);
            }

            Headers letter =
                    DeadLetterHeaders.of(record("orders", 3, damage(brought, random)), "shipping", FAILURE, true);

            List<byte[]> topics = values(letter, "kafka_dlt-original-topic");
            assertThat(topics).as("seed %d", seed).last().isEqualTo(text("orders"));
            assertThat(values(letter, "kafka_dlt-original-partition"))
                    .as("seed %d", seed)
                    .hasSameSizeAs(topics)
                    .last()
                    .isEqualTo(hex("00000003"));
            assertThat(values(letter, "kafka_dlt-original-offset"))
                    .as("seed %d", seed)
                    .hasSameSizeAs(topics);
            assertThat(values(letter, "kafka_dlt-original-consumer-group")).containsExactly(text("shipping"));
            assertThat(DeadLetterHeaders.of(record("orders", 3, letter), "shipping", FAILURE, true))
                    .as("seed %d", seed)
                    .isEqualTo(letter);
        }
    }

    @Test
    void theLargestFailureFitsTheRoomThatDeadLetterTopicsGet() {
        Failure huge = failure(Failure.Stage.KEY, "주".repeat(100_000));
        for (int i = 0; i < 20; i++) {
            huge.cause().addSuppressed(new IllegalStateException("문".repeat(100_000)));
        }

        Headers letter = DeadLetterHeaders.of(
                record("t".repeat(249), 0, new RecordHeaders()), "g".repeat(Short.MAX_VALUE), huge, true);

        assertThat(Task.sizeOf(null, null, letter)).isLessThan(DeadLetterHeaders.ROOM);
    }

    private static Headers damage(Headers headers, Random random) {
        Headers damaged = new RecordHeaders();
        for (Header header : headers) {
            byte[] noise = new byte[random.nextInt(10)];
            random.nextBytes(noise);
            switch (random.nextInt(16)) {
                case 0 -> damaged.add(header.key(), noise);
                case 1 -> damaged.add(header.key(), null);
                case 2 -> damaged.add(header).add(header);
                case 3 -> {}
                default -> damaged.add(header);
            }
        }
        return damaged;
    }

    private static Headers replayFor(String group) {
        return new RecordHeaders()
                .add("ackord-replay-topic", text("orders"))
                .add("ackord-replay-group", text(group))
                .add("ackord-replay-count", text("1"));
    }

    private static ConsumerRecord<byte[], byte[]> record(String topic, int partition, Headers headers) {
        return new ConsumerRecord<>(
                topic,
                partition,
                0x1_0000_0002L,
                1_700_000_000_000L,
                TimestampType.CREATE_TIME,
                0,
                0,
                null,
                null,
                headers,
                Optional.empty());
    }

    private static Failure failure(Failure.Stage stage, String message) {
        Exception thrown = new IllegalStateException(message);
        thrown.setStackTrace(new StackTraceElement[] {new StackTraceElement("Shop", "ship", "Shop.java", 7)});
        return new Failure(FailureKind.RETRY, stage, thrown, 1, "");
    }

    private static List<byte[]> values(Headers headers, String name) {
        List<byte[]> values = new ArrayList<>();
        headers.headers(name).forEach(header -> values.add(header.value()));
        return values;
    }

    private static byte[] text(String text) {
        return text.getBytes(UTF_8);
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
