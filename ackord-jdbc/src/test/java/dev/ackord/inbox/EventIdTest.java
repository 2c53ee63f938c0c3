package dev.ackord.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ackord.EventIds;
import dev.ackord.listen.InvalidRecordException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class EventIdTest {
    private final ConsumerRecord<String, String> record = new ConsumerRecord<>("orders", 3, 42, "key", "주문");

    @Test
    void readsTheIdFromEachSource() {
        record.headers().add("id", "first".getBytes(UTF_8)).add("id", "last".getBytes(UTF_8));
        assertThat(EventId.header("id").of(record)).isEqualTo("last");
        assertThat(EventId.<String, String>from(ConsumerRecord::value).of(record))
                .isEqualTo("주문");
        assertThat(EventId.position().of(record)).isEqualTo("3:42:-1");
    }

    @Test
    void refusesAnIdThatIsMissingOrWouldChangeOnTheWay() {
        record.headers().add("null", null).add("binary", new byte[] {-1});
        for (EventId id : List.of(
                EventId.header("absent"),
                EventId.header("null"),
                EventId.header("binary"),
                EventId.from(any -> null),
                EventId.from(any -> ""),
                EventId.from(any -> "😀".substring(1)))) {
            assertThatThrownBy(() -> id.of(record)).isInstanceOf(InvalidRecordException.class);
        }
    }

    @Test
    void storesFreshIdsIn17BytesAndInOrder() {
        List<byte[]> stored = Stream.generate(EventIds::fresh)
                .limit(1000)
                .map(id -> StoredId.of(id.getBytes(UTF_8)))
                .toList();
        assertThat(stored).allMatch(id -> id.length == 17).isSortedAccordingTo(StoredId::compare);
    }

    @Test
    void neverStoresTwoIdsAlike() {
        Random random = new Random(1);
        Map<String, String> idByStored = new HashMap<>();
        for (int i = 0; i < 100_000; i++) {
            byte[] id = "ffffffff-0000-7abc-8def-ffff00009999".getBytes(UTF_8);
            for (int changes = random.nextInt(3); changes > 0; changes--) {
                id[random.nextInt(id.length)] = (byte) random.nextInt();
            }
            String text = HexFormat.of().formatHex(id);
            assertThat(idByStored.computeIfAbsent(HexFormat.of().formatHex(StoredId.of(id)), stored -> text))
                    .isEqualTo(text);
        }
    }
}
