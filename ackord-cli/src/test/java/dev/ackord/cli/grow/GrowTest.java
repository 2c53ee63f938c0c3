package dev.ackord.cli.grow;

import static dev.ackord.cli.Traffic.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ackord.Ackord;
import dev.ackord.cli.Cli;
import dev.ackord.cli.Main;
import dev.ackord.cli.Traffic;
import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Requests;
import dev.ackord.testkit.Wait;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class GrowTest {
    private final KafkaCluster cluster = KafkaCluster.shared();
    private final String topic = cluster.newTopic("orders", 2);
    private final String group = KafkaCluster.uniqueName("billing");

    @AutoClose
    private final Traffic traffic = new Traffic(cluster);

    @Test
    void thePlanCountsTheKeysThatAProducerWouldMove() {
        String wider = cluster.newTopic("orders", 3);
        traffic.fill(topic, null, 100);
        traffic.fill(wider, null, 100);
        Map<String, Integer> later =
                cluster.read(wider).stream().collect(Collectors.toMap(ConsumerRecord::key, ConsumerRecord::partition));
        long moving = cluster.read(topic).stream()
                .filter(record -> later.get(record.key()) != record.partition())
                .count();
        traffic.commit(group, topic, 0, 5);

        Cli.Result plan = grow(3);

        assertThat(plan.status()).isZero();
        assertThat(plan.out())
                .contains(
                        moving + " of 100 sampled keys will move",
                        "cannot be undone",
                        "Producers must be restarted",
                        "Nothing was changed")
                .containsPattern(group + " +95");
        assertThat(cluster.endOffsets(topic)).hasSize(2);
    }

    @Test
    void keysFromAnotherPartitionerAreNotGuessedAt() {
        traffic.fill(topic, 0, 100);
        assertThat(grow(3).out()).contains("not placed by Java's hash").doesNotContain("keys will move");
    }

    @Test
    void aShrinkIsRefused() {
        assertRefused(grow(1, "--execute"), "cannot shrink");
    }

    @Test
    void aCompactedTopicIsRefused() {
        String compacted = KafkaCluster.uniqueName("prices");
        cluster.createTopic(new NewTopic(compacted, 1, (short) 1).configs(Map.of("cleanup.policy", "delete,compact")));
        assertRefused(Cli.run("grow", "--topic", compacted, "--to", 2, "--execute", traffic.options()), "compacted");
        assertThat(cluster.endOffsets(compacted)).hasSize(1);
    }

    @Test
    void aBusyTopicIsRefused() {
        traffic.stream(topic, 0);
        assertRefused(Cli.run("grow", "--topic", topic, "--to", 3, "--execute", traffic.options()), "not quiet");
    }

    @Test
    void anOpenTransactionIsRefused() {
        Wait.forResult("a send", traffic.transaction(group).send(new ProducerRecord<>(topic, bytes("open"))));
        assertRefused(grow(3, "--execute"), "transaction is open");
    }

    @Test
    void aGroupWithLagIsRefusedUnlessIgnored() {
        traffic.fill(topic, 0, 10);
        traffic.commit(group, topic, 0, 9);

        assertRefused(grow(3, "--execute"), group + " has 1 record to read");
        assertThat(grow(3, "--execute", "--ignore-group", group).status()).isZero();
    }

    @Test
    void itWaitsForAGroupWhichThenSkipsNothingEvenWithLatest() {
        traffic.fill(topic, 0, 10);
        traffic.commit(group, topic, 0, 0);
        ChildJvm grow = traffic.own(ChildJvm.start(
                Main.class,
                "grow",
                "--topic",
                topic,
                "--to",
                "3",
                "--execute",
                "--wait",
                "2m",
                "--quiet-for",
                "200ms",
                "--timeout",
                "60s",
                "--bootstrap-server",
                cluster.bootstrapServers()));
        Wait.until("it to wait", () -> grow.errorLines().stream().anyMatch(line -> line.startsWith("Waiting")));
        assertThat(cluster.endOffsets(topic)).hasSize(2);

        traffic.commit(group, topic, 0, 10);

        assertThat(grow.awaitExit()).isZero();
        var producer = traffic.producer(Map.of());
        Wait.forResult("a send", producer.send(new ProducerRecord<>(topic, 2, bytes("k"), bytes("first"))));
        var consumer = traffic.consumer(group, Map.of("auto.offset.reset", "latest"));
        consumer.subscribe(List.of(topic));
        Wait.until(
                "the first record of the new partition",
                () -> !consumer.poll(Duration.ofMillis(100)).isEmpty());
    }

    @Test
    void aRunningGroupIsNamedUnlessItIsAckords() {
        String ackordGroup = KafkaCluster.uniqueName("stock");
        traffic.member(group, topic, (consumer, records) -> {});
        traffic.own(Ackord.connect(cluster.clientSettings()))
                .listener(ackordGroup, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .start(record -> {});
        traffic.awaitStable(group, 1);
        traffic.awaitCommit(ackordGroup, topic, 0, 0);

        JsonNode report = grow(4, "--execute", "--json").json();

        assertThat(report.get("executed").asBoolean()).isTrue();
        assertThat(report.findValuesAsText("group")).containsExactly(group, ackordGroup);
        assertThat(report.findValuesAsText("newPartitions")).containsExactly("might-skip", "starts-at-beginning");
        cluster.partition(topic, 3);
    }

    @Tag("slow")
    @Test
    void aLostAnswerDoesNotLeaveAGroupWithoutItsCommit() throws Exception {
        try (KafkaCluster faulty = KafkaCluster.builder().faults().start();
                Traffic own = new Traffic(faulty)) {
            faulty.createTopic("orders", 1);
            own.commit(group, "orders", 0, 0);
            faulty.faults().swallowNextResponse(Requests.of(ApiKeys.CREATE_PARTITIONS));

            Cli.Result result =
                    Cli.run("grow", "--topic", "orders", "--to", 2, "--quiet-for", 0, "--execute", own.options());

            assertThat(result.status()).as(result.toString()).isZero();
            assertThat(faulty.committedOffset(group, "orders", 1)).isZero();
        }
    }

    private Cli.Result grow(int to, String... more) {
        return Cli.run("grow", "--topic", topic, "--to", to, "--quiet-for", "200ms", List.of(more), traffic.options());
    }

    private void assertRefused(Cli.Result result, String reason) {
        assertThat(result.status()).as(result.toString()).isEqualTo(1);
        assertThat(result.out()).contains(reason, "Nothing was changed");
        assertThat(cluster.endOffsets(topic)).hasSize(2);
    }
}
