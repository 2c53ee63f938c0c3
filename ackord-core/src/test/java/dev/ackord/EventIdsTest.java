package dev.ackord;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;

class EventIdsTest {
    @Test
    void freshIdsAreVersion7UuidsThatCarryTheTime() {
        long before = System.currentTimeMillis();
        UUID id = UUID.fromString(EventIds.fresh());

        assertThat(id.version()).isEqualTo(7);
        assertThat(id.variant()).isEqualTo(2);
        assertThat(id.getMostSignificantBits() >>> 16).isBetween(before, System.currentTimeMillis() + 1_000);
    }

    @Test
    void freshIdsSortAsTextInTheOrderTheyWereMade() {
        List<String> ids = Stream.generate(EventIds::fresh).limit(50_000).toList();

        assertThat(ids).isSorted();
    }

    @Test
    void threadsNeverShareAnId() {
        assertThat(IntStream.range(0, 100_000)
                        .parallel()
                        .mapToObj(i -> EventIds.fresh())
                        .distinct()
                        .count())
                .isEqualTo(100_000);
    }

    @Test
    void stampReplacesEveryEarlierId() {
        Headers headers = new RecordHeaders().add("eventId", new byte[] {'a'}).add("eventId", new byte[] {'b'});

        EventIds.stamp(headers, "주문-1");

        assertThat(headers.toArray()).hasSize(1);
        assertThat(EventIds.of(headers)).isEqualTo("주문-1");
    }

    @Test
    void aMissingOrEmptyHeaderIsNoId() {
        assertThat(EventIds.of(new RecordHeaders())).isNull();
        assertThat(EventIds.of(new RecordHeaders().add("eventId", null))).isNull();
        assertThat(EventIds.of(new RecordHeaders().add("eventId", new byte[0]))).isNull();
    }

    @Test
    void differentBytesAreNeverReadAsOneId() {
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            byte[] bytes = new byte[1 + random.nextInt(4)];
            random.nextBytes(bytes);

            String id = EventIds.of(new RecordHeaders().add("eventId", bytes));

            if (id != null) {
                assertThat(id.getBytes(UTF_8)).isEqualTo(bytes);
            }
        }
    }

    @Test
    void anIdIsRefusedOrComesBackAsItWas() {
        Random random = new Random(1);
        String alphabet = "a? é주😀\uFFFD";
        int accepted = 0;
        for (int round = 0; round < 5_000; round++) {
            StringBuilder id = new StringBuilder();
            random.ints(1 + random.nextInt(4), 0, alphabet.length()).forEach(i -> id.append(alphabet.charAt(i)));
            Headers headers = new RecordHeaders();

            Throwable refusal = catchThrowable(() -> EventIds.stamp(headers, id.toString()));

            if (refusal == null) {
                accepted++;
                assertThat(EventIds.of(headers)).isEqualTo(id.toString());
            } else {
                assertThat(refusal).isInstanceOf(IllegalArgumentException.class);
                assertThat(id.toString().isBlank() || !UTF_8.newEncoder().canEncode(id))
                        .isTrue();
            }
        }
        assertThat(accepted).isPositive();
    }

    @Test
    void aBlankIdIsRefusedSinceAnInboxWouldTakeAllSuchEventsForOne() {
        assertThatIllegalArgumentException().isThrownBy(() -> EventIds.stamp(new RecordHeaders(), " "));
    }
}
