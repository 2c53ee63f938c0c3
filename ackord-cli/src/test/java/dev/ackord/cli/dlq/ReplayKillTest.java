package dev.ackord.cli.dlq;

import static dev.ackord.cli.Traffic.springLetter;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.cli.Main;
import dev.ackord.cli.Traffic;
import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Wait;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ReplayKillTest {
    private static final int LETTERS = 1_000_000;
    private static final int CHUNK = 20_000;

    private final KafkaCluster cluster = KafkaCluster.shared();
    private final String topic = cluster.newTopic("orders", 1);

    @AutoClose
    private final Traffic traffic = new Traffic(cluster);

    @Test
    void aMillionLettersGoBackOnceAndInOrderThroughASmallHeapAndAKill() {
        cluster.createTopic(topic + "-dlt", 1);
        for (int from = 0; from < LETTERS; from += CHUNK) {
            send(from, from + CHUNK);
        }

        ChildJvm first = replay();
        first.kill();
        assertThat(first.lines()).as("killed before its report").isEmpty();
        ChildJvm second = replay();
        send(LETTERS, LETTERS + 1);
        assertThat(second.awaitExit()).as(second.errorLines().toString()).isZero();

        var consumer = traffic.consumer(topic, Map.of("max.poll.records", 5000));
        TopicPartition partition = new TopicPartition(topic, 0);
        consumer.assign(List.of(partition));
        long end = cluster.endOffsets(topic).get(partition);
        int expected = 0;
        while (consumer.position(partition) < end) {
            for (var record : consumer.poll(Duration.ofMillis(100))) {
                assertThat(ByteBuffer.wrap(record.value()).getInt()).isEqualTo(expected++);
            }
        }
        assertThat(expected).as("all but the letter that came after the start").isEqualTo(LETTERS);
    }

    private void send(int from, int to) {
        traffic.send(IntStream.range(from, to)
                .mapToObj(i -> springLetter(
                        topic,
                        0,
                        i,
                        "billing",
                        "E",
                        null,
                        ByteBuffer.allocate(4).putInt(i).array()))
                .toList());
    }

    /** Returns once the replay has committed for the first time, and has sent more since. */
    private ChildJvm replay() {
        ChildJvm child = traffic.own(ChildJvm.of(Main.class)
                .jvmOptions("-Xmx256m")
                .arguments(
                        "dlq",
                        "replay",
                        "--topic",
                        topic + "-dlt",
                        "--execute",
                        "--timeout",
                        "60s",
                        "--bootstrap-server",
                        cluster.bootstrapServers())
                .start());
        Wait.until("a first commit", () -> child.errorLines().stream().anyMatch(line -> line.startsWith("Sent")));
        Map<TopicPartition, Long> ends = cluster.endOffsets(topic);
        Wait.until("more records", () -> !cluster.endOffsets(topic).equals(ends));
        return child;
    }
}
