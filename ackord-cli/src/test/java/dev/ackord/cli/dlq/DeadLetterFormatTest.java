package dev.ackord.cli.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;

class DeadLetterFormatTest {
    /** A letter that was replayed twice. Dead-letter topics never expire, so every later release must read it. */
    private static Headers stored() {
        return origin().add("ackord-replay-topic", text("orders"))
                .add("ackord-replay-group", text("shipping"))
                .add("ackord-replay-count", text("2"))
                .add("kafka_dlt-exception-fqcn", text("java.lang.IllegalStateException"))
                .add("kafka_dlt-exception-cause-fqcn", text("java.lang.IllegalStateException"))
                .add("kafka_dlt-exception-message", text("out of stock"))
                .add("kafka_dlt-exception-stacktrace", text("\tat Shop.ship(Shop.java:7)\n"));
    }

    private static Headers origin() {
        return new RecordHeaders()
                .add("eventId", text("order-17"))
                .add("kafka_dlt-original-topic", text("orders"))
                .add("kafka_dlt-original-partition", hex("00000003"))
                .add("kafka_dlt-original-offset", hex("0000000100000002"))
                .add("kafka_dlt-original-timestamp", hex("0000018bcfe56800"))
                .add("kafka_dlt-original-timestamp-type", text("CreateTime"))
                .add("kafka_dlt-original-consumer-group", text("shipping"));
    }

    @Test
    void readsTheStoredFormat() {
        DeadLetter letter = read(stored()).orElseThrow();

        assertThat(letter.origin()).isEqualTo(new Origin("orders", 3, 0x1_0000_0002L, "shipping"));
        assertThat(letter.reason()).isEqualTo("java.lang.IllegalStateException");
        assertThat(letter.message()).isEqualTo("out of stock");
        assertThat(letter.stackTrace()).isEqualTo("\tat Shop.ship(Shop.java:7)\n");
        assertThat(letter.replays()).isEqualTo(2);
        assertThat(letter.ownHeaders()).extracting(Header::key).containsExactly("eventId");
    }

    @Test
    void writesTheStoredFormatOfAReplay() {
        assertThat(read(stored()).orElseThrow().toReplay().headers())
                .containsExactlyElementsOf(origin().add("ackord-replay-topic", text("orders"))
                        .add("ackord-replay-group", text("shipping"))
                        .add("ackord-replay-count", text("3")));
    }

    @Test
    void aDamagedLetterIsPassedOverOrCanBeShownAndReplayedToSomeGroup() {
        int usable = 0;
        for (int seed = 0; seed < 3_000; seed++) {
            DeadLetter letter = read(damage(stored(), new Random(seed))).orElse(null);
            if (letter == null) {
                continue;
            }
            usable++;
            StringWriter shown = new StringWriter();
            ShownLetter.of(letter).print(new PrintWriter(shown));
            Headers replay = letter.toReplay().headers();

            assertThat(shown.toString()).as("seed %d", seed).doesNotContainPattern("[\\p{Cc}&&[^\r\n\t]]");
            assertThat(replay.headers("ackord-replay-group"))
                    .as("seed %d", seed)
                    .allMatch(group -> group.value().length > 0);
            assertThat(read(replay).orElseThrow().replays())
                    .as("seed %d", seed)
                    .isPositive()
                    .isGreaterThanOrEqualTo(letter.replays());
        }
        assertThat(usable).isBetween(1, 2_999);
    }

    private static Headers damage(Headers headers, Random random) {
        Headers damaged = new RecordHeaders();
        for (Header header : headers) {
            byte[] noise = new byte[random.nextInt(10)];
            random.nextBytes(noise);
            switch (random.nextInt(16)) {
                case 0 -> damaged.add(header.key(), noise);
                case 1 -> damaged.add(header.key(), null);
                case 2 -> damaged.add(header.key(), text(Long.toString(Integer.MAX_VALUE + random.nextLong(-1, 2))));
                case 3 -> damaged.add(header).add(header);
                case 4 -> {}
                default -> damaged.add(header);
            }
        }
        return damaged;
    }

    private static Optional<DeadLetter> read(Headers headers) {
        var record = new ConsumerRecord<>("orders-dlt", 0, 0, text("key"), text("value"));
        headers.forEach(record.headers()::add);
        return DeadLetter.of(record);
    }

    private static byte[] text(String text) {
        return text.getBytes(UTF_8);
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
