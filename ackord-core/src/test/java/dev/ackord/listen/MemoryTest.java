package dev.ackord.listen;

import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.SAME_THREAD;

import dev.ackord.Ackord;
import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.KafkaCluster;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.BitSet;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Backlogs far larger than the heap, drained by 64 workers with default buffers in a JVM of 256 MiB. */
@Tag("slow")
@Isolated
@Execution(SAME_THREAD)
@SuppressWarnings("FutureReturnValueIgnored")
class MemoryTest extends Scene {
    private static final Duration LIMIT = Duration.ofMinutes(4);

    @AutoClose
    private static KafkaCluster own;

    enum Trouble {
        NONE,
        KEY_ZERO_HANGS,
        EVEN_KEYS_FAIL
    }

    MemoryTest() {
        super(own);
    }

    @BeforeAll
    static void start() {
        own = KafkaCluster.builder()
                .fullSpeed()
                .set("offset.metadata.max.bytes", 128)
                .start();
    }

    /** Each value starts with its number. The trouble ends with a line of input, and the next asks for the count. */
    public static final class Drainer {
        public static void main(String[] args) throws Exception {
            Trouble trouble = Trouble.valueOf(args[3]);
            AtomicBoolean troubled = new AtomicBoolean(true);
            BitSet seen = new BitSet();
            Listener listener = Ackord.connect(Map.of("bootstrap.servers", args[0]))
                    .listener(args[1], new IntegerDeserializer(), new ByteArrayDeserializer())
                    .topics(args[2])
                    .ordering(Ordering.KEY)
                    .concurrency(64)
                    .retryForever()
                    .backOff(Duration.ofMillis(500), Duration.ofSeconds(2))
                    .start(record -> {
                        while (trouble == Trouble.KEY_ZERO_HANGS && record.key() == 0 && troubled.get()) {
                            Thread.sleep(100);
                        }
                        if (trouble == Trouble.EVEN_KEYS_FAIL && record.key() % 2 == 0 && troubled.get()) {
                            throw new IllegalStateException("even");
                        }
                        if (record.value().length > 1_000) {
                            Thread.sleep(20);
                        }
                        synchronized (seen) {
                            seen.set(ByteBuffer.wrap(record.value()).getInt());
                        }
                    });
            for (int command = System.in.read(); command >= 0; command = System.in.read()) {
                if (command == 'h') {
                    troubled.set(false);
                } else if (command == 's') {
                    ListenerStats stats = listener.stats();
                    System.out.println(stats.bufferedRecords() + " " + stats.failedCommits() + " " + stats.commits());
                } else if (command == 'c') {
                    synchronized (seen) {
                        System.out.println("distinct " + seen.cardinality());
                    }
                }
            }
        }
    }

    private void fill(int partitions, int records, int keys, int size, String compression) {
        createTopic(partitions);
        Random random = new Random(1);
        byte[] value = new byte[size];
        Producer<byte[], byte[]> producer =
                newProducer(Map.of("batch.size", 65_536, "linger.ms", 200, "compression.type", compression));
        for (int i = 0; i < records; i++) {
            int key = i == 0 ? 0 : random.nextInt(keys);
            byte[] keyBytes = ByteBuffer.allocate(4).putInt(key).array();
            ByteBuffer.wrap(value).putInt(i);
            producer.send(new ProducerRecord<>(topic, key / 2 % partitions, keyBytes, value));
        }
        producer.close();
    }

    private ChildJvm drainer(Trouble trouble) {
        return closing(ChildJvm.of(Drainer.class)
                .arguments(cluster.bootstrapServers(), group, topic, trouble.name())
                .fullJit()
                .jvmOptions("-Xmx256m", "-XX:+ExitOnOutOfMemoryError")
                .start());
    }

    private void awaitDrained(ChildJvm drainer, int fromPartition) {
        var ends = cluster.endOffsets(topic);
        await().atMost(LIMIT).pollInterval(Duration.ofMillis(500)).until(() -> {
            assertThat(drainer.isAlive())
                    .as("%s %s", drainer.lines(), drainer.errorLines())
                    .isTrue();
            var commits = commits();
            return ends.keySet().stream()
                    .filter(partition -> partition.partition() >= fromPartition)
                    .allMatch(partition -> commits.containsKey(partition)
                            && commits.get(partition).offset() == ends.get(partition));
        });
    }

    private void healAndExpect(ChildJvm drainer, int records) {
        drainer.send("h");
        awaitDrained(drainer, 0);
        drainer.send("c");
        assertThat(drainer.awaitLine("distinct")).isEqualTo("distinct " + records);
    }

    @Test
    void fiveMillionRecordsOnTwoHundredPartitionsDrainPastABlockedKey() {
        fill(200, 5_000_000, 100_000, 100, "none");

        ChildJvm drainer = drainer(Trouble.KEY_ZERO_HANGS);

        awaitDrained(drainer, 1);
        assertThat(committed()).isZero();
        healAndExpect(drainer, 5_000_000);
    }

    /** Compressed, they all fit in one fetch. */
    @ParameterizedTest
    @ValueSource(strings = {"none", "zstd"})
    void twoThousandRecordsOf900KilobytesDrain(String compression) {
        fill(200, 2_000, 2_000, 900_000, compression);

        healAndExpect(drainer(Trouble.NONE), 2_000);
    }

    @Test
    void whileHalfTheKeysFailFetchingPausesAndRefusedCommitsShrink() {
        fill(2, 1_000_000, 2_000, 300, "none");
        ChildJvm drainer = drainer(Trouble.EVEN_KEYS_FAIL);

        eventually(() -> {
            drainer.send("s");
            assertThat(drainer.lines())
                    .as("buffered, refused and confirmed")
                    .anyMatch(line -> line.matches("\\d+ [1-9].*"));
            assertThat(commits().values()).anyMatch(commit -> commit.metadata().length() > 64);
        });
        healAndExpect(drainer, 1_000_000);
    }
}
