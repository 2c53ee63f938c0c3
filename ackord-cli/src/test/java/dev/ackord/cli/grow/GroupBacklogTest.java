package dev.ackord.cli.grow;

import static dev.ackord.cli.Traffic.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.cli.Cli;
import dev.ackord.cli.Traffic;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Wait;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class GroupBacklogTest {
    @Test
    void eachGroupHasItsOwnLagAndAnAbortedTailIsNone() throws Exception {
        KafkaCluster cluster = KafkaCluster.shared();
        String topic = cluster.newTopic("payments", 1);
        try (Traffic traffic = new Traffic(cluster)) {
            traffic.fill(topic, 0, 2);
            var aborted = traffic.transaction(topic);
            Wait.forResult("a send", aborted.send(new ProducerRecord<>(topic, bytes("aborted"))));
            aborted.abortTransaction();
            Wait.until("the marker", () -> cluster.endOffsets(topic).containsValue(4L));
            IntStream.rangeClosed(0, 4).forEach(offset -> traffic.commit(topic + "-at-" + offset, topic, 0, offset));

            Cli.Result plan = Cli.run("grow", "--topic", topic, "--to", 2, "--json", traffic.options());

            assertThat(plan.json().get("groups"))
                    .extracting(group -> group.get("lag").asInt())
                    .containsExactly(4, 3, 0, 0, 0);
        }
    }
}
