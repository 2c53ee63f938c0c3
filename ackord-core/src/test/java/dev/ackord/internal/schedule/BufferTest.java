package dev.ackord.internal.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.internal.offsets.Checkpoint;
import dev.ackord.internal.offsets.TopicMark;
import dev.ackord.listen.AckMode;
import dev.ackord.listen.Ordering;
import dev.ackord.listen.SliceHandler.Form;
import dev.ackord.support.Polls;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class BufferTest {
    private static final int PARTITIONS = 200;
    private static final int POLL = 10;

    private final Rules rules = new Rules(
            Ordering.PARTITION,
            false,
            1000,
            Form.RECORD,
            false,
            AckMode.BATCH,
            Duration.ofSeconds(1),
            1,
            POLL,
            8000,
            1 << 30,
            Double.POSITIVE_INFINITY);
    private final Schedule schedule =
            new Schedule(rules, new RetryPolicy(3, BackOff.ofMillis(1, 1), null, new Random(0)), task -> {});

    BufferTest() {
        for (int number = 0; number < PARTITIONS; number++) {
            schedule.intake()
                    .assign(new TopicPartition("in", number), Checkpoint.at(0), true, PARTITIONS, TopicMark.UNKNOWN);
        }
    }

    @Test
    void aBusyPartitionAmongManyMayTakeAQuarter() {
        assertThat(fillUntilPaused(0)).isEqualTo(2000);
    }

    @Test
    void blockedPartitionsLeaveRoomForTheLastOne() {
        IntStream.range(1, PARTITIONS).forEach(this::fillUntilPaused);

        assertThat(schedule.stats(0, 0, 0, 0).bufferedRecords()).isLessThan(rules.bufferRecords());
        assertThat(fillUntilPaused(0)).isEqualTo(20);
    }

    /** Returns how many records the partition took. */
    private int fillUntilPaused(int number) {
        TopicPartition id = new TopicPartition("in", number);
        int taken = 0;
        for (; !schedule.intake().fullPartitions().contains(id); taken += POLL) {
            List<ConsumerRecord<byte[], byte[]>> records = IntStream.range(taken, taken + POLL)
                    .mapToObj(offset -> new ConsumerRecord<>("in", number, offset, new byte[1], new byte[1]))
                    .toList();
            schedule.intake().admit(Polls.of(Map.of(id, records)), record -> false, 0);
        }
        return taken;
    }
}
