package dev.ackord.internal.offsets;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.Random;
import java.util.zip.CRC32;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;

class CommitMetadataTest {
    /** Groups hold text like this, so every later release must read it. */
    private static final String VERSION_1 = "ackord1:100:6:3:5200:4100:17:5e1c07a9d2f04b63:lQo:6235e000";

    @Test
    void readsAndWritesTheStoredFormat() {
        DoneSet.Builder done = new DoneSet.Builder();
        done.add(101, 106);
        done.add(108, 118);
        CommitMetadata expected =
                new CommitMetadata(100, done.build(), 3, 6, 5200, 4100, 17, new TopicMark(0x5e1c07a9, 0xd2f04b63));

        assertThat(expected.encode(100)).isEqualTo(VERSION_1);
        assertThat(read(100, VERSION_1)).contains(expected);
    }

    @Test
    void ignoresWhatIsForeignNewerCutOffOrForAnotherOffset() {
        assertThat(read(100, "")).isEmpty();
        assertThat(read(100, "bgAAAAYA")).isEmpty();
        assertThat(read(100, signed("ackord2:100:6:3:5200:4100:17:5e1c07a9d2f04b63:lQo:")))
                .isEmpty();
        assertThat(read(99, VERSION_1)).isEmpty();
        for (int length = 0; length < VERSION_1.length(); length++) {
            assertThat(read(100, VERSION_1.substring(0, length))).isEmpty();
        }
    }

    @Test
    void keepsTheLowestRangesThatFitAndInventsNone() {
        for (int seed = 0; seed < 2000; seed++) {
            Random random = new Random(seed);
            CommitMetadata written = randomMetadata(random);
            int room = random.nextInt(200);

            String text = written.encode(room);
            DoneSet kept = read(written.base(), text).orElseThrow().done();

            assertThat(text.length()).as("seed %d", seed).isLessThanOrEqualTo(room + CommitMetadata.MAX_OVERHEAD);
            assertThat(kept.equals(written.done())).as("seed %d", seed).isEqualTo(written.fits(room));
            for (int range = 0; range < kept.ranges(); range++) {
                assertThat(kept.start(range)).isEqualTo(written.done().start(range));
                assertThat(kept.end(range)).isEqualTo(written.done().end(range));
            }
        }
    }

    @Test
    void theOverheadHoldsForTheLargestValues() {
        int most = Integer.MAX_VALUE;
        assertThat(new CommitMetadata(Long.MAX_VALUE, DoneSet.EMPTY, most, most, most, most, most, TopicMark.UNKNOWN)
                        .encode(0))
                .hasSize(CommitMetadata.MAX_OVERHEAD);
    }

    @Test
    void aChangedCharacterIsNeverBelieved() {
        for (int seed = 0; seed < 5000; seed++) {
            Random random = new Random(seed);
            CommitMetadata written = randomMetadata(random);
            char[] text = written.encode(4000).toCharArray();
            text[random.nextInt(text.length)] ^= (char) (1 + random.nextInt(63));

            assertThat(read(written.base(), new String(text)))
                    .as("seed %d", seed)
                    .isEmpty();
        }
    }

    @Test
    void wellSignedNonsenseNeverThrowsOrReachesBelowTheBase() {
        for (int seed = 0; seed < 5000; seed++) {
            Random random = new Random(seed);
            StringBuilder runs = new StringBuilder();
            random.ints(random.nextInt(60), 0, 8).forEach(i -> runs.append("AAAAB_-z".charAt(i)));
            String count = random.nextBoolean() ? "6" : "9999999999";

            read(7, signed("ackord1:7:" + count + ":0:0:0:0:0000000000000000:" + runs + ":"))
                    .filter(metadata -> metadata.done().ranges() > 0)
                    .ifPresent(metadata -> assertThat(metadata.done().start(0)).isGreaterThan(7));
        }
    }

    private static CommitMetadata randomMetadata(Random random) {
        long base = random.nextLong(1L << random.nextInt(60));
        DoneSet.Builder done = new DoneSet.Builder();
        long at = base;
        for (int ranges = random.nextInt(80); ranges > 0; ranges--) {
            long start = at + 1 + random.nextLong(1L << random.nextInt(6));
            at = start + 1 + random.nextLong(1L << random.nextInt(40));
            done.add(start, at);
        }
        return new CommitMetadata(
                base,
                done.build(),
                random.nextInt(9) - 1,
                6,
                0,
                0,
                0,
                new TopicMark(random.nextInt(), random.nextInt()));
    }

    private static Optional<CommitMetadata> read(long offset, String text) {
        return CommitMetadata.of(new OffsetAndMetadata(offset, text));
    }

    private static String signed(String fields) {
        CRC32 crc = new CRC32();
        crc.update(fields.getBytes(US_ASCII));
        return fields + "%08x".formatted(crc.getValue());
    }
}
