package dev.ackord.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;

class StoredHeadersTest {
    private static final List<String> NAMES = List.of("", "eventId", "주문", "😀", "a\0b");

    @Test
    void anyHeadersComeBackAsTheyWere() {
        for (int seed = 0; seed < 2_000; seed++) {
            Headers written = randomHeaders(new Random(seed));
            Headers read = new RecordHeaders();

            StoredHeaders.decodeInto(read, StoredHeaders.encode(written));

            assertThat(read).as("seed %d", seed).isEqualTo(written);
        }
    }

    @Test
    void aDamagedColumnIsRefusedAsTheRowsFaultOrYieldsNoMoreThanItHolds() {
        int refused = 0;
        for (int seed = 0; seed < 5_000; seed++) {
            Random random = new Random(seed);
            byte[] whole = StoredHeaders.encode(randomHeaders(random));
            byte[] column = Arrays.copyOf(whole, Math.max(1, whole.length + random.nextInt(-6, 7)));
            column[random.nextInt(column.length)] = (byte) random.nextInt();
            Headers read = new RecordHeaders();

            Throwable thrown = catchThrowable(() -> StoredHeaders.decodeInto(read, column));

            if (thrown == null) {
                assertThat(Arrays.stream(read.toArray())
                                .mapToInt(StoredHeadersTest::leastBytes)
                                .sum())
                        .as("seed %d", seed)
                        .isBetween(1, column.length);
            } else {
                refused++;
                assertThat(thrown).as("seed %d", seed).isInstanceOf(InvalidRecordException.class);
            }
        }
        assertThat(refused).isBetween(1, 4_999);
    }

    private static int leastBytes(Header header) {
        return 2 * Integer.BYTES + header.key().length() + (header.value() == null ? 0 : header.value().length);
    }

    private static Headers randomHeaders(Random random) {
        Headers headers = new RecordHeaders();
        for (int count = random.nextInt(5); count > 0; count--) {
            byte[] value = new byte[random.nextInt(20)];
            random.nextBytes(value);
            headers.add(NAMES.get(random.nextInt(NAMES.size())), random.nextInt(5) == 0 ? null : value);
        }
        return headers;
    }
}
