package dev.ackord.cli.lag;

import static dev.ackord.cli.Traffic.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ackord.Ackord;
import dev.ackord.cli.Cli;
import dev.ackord.cli.Main;
import dev.ackord.cli.Traffic;
import dev.ackord.listen.AckMode;
import dev.ackord.listen.Delivery;
import dev.ackord.listen.Ordering;
import dev.ackord.listen.SliceHandler;
import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Wait;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Provokes each cause on a real broker. */
@Execution(ExecutionMode.CONCURRENT)
class LagTest {
    private static final Traffic.Loop KEEPS_UP = (consumer, records) -> consumer.commitSync();
    private static final Traffic.Loop SLOW = (consumer, records) -> {
        Thread.sleep(20L * records.count());
        consumer.commitSync();
    };

    private final KafkaCluster cluster = KafkaCluster.shared();
    private final String group = KafkaCluster.uniqueName("billing");

    @AutoClose
    private final Traffic traffic = new Traffic(cluster);

    @Test
    void aGroupWithoutMembersIsCountedToTheRecord() throws Exception {
        String topic = KafkaCluster.uniqueName("orders");
        cluster.createTopic(new NewTopic(topic, 3, (short) 1).configs(Map.of("retention.ms", "7200000")));
        long hourAgo = System.currentTimeMillis() - 3_600_000;
        traffic.send(Collections.nCopies(100, new ProducerRecord<>(topic, 0, hourAgo, bytes("k"), bytes("v"))));
        traffic.fill(topic, 1, 10);
        traffic.fill(topic, 2, 10);
        traffic.commit(group, topic, 0, 30);
        traffic.commit(group, topic, 1, 2);
        cluster.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 1), RecordsToDelete.beforeOffset(6)))
                .all()
                .get();

        JsonNode partitions = expect(1, "no-members").get("partitions");

        assertThat(partitions.findValuesAsText("lag")).containsExactly("70", "4", "null");
        assertThat(partitions.findValuesAsText("end")).containsExactly("100", "10", "10");
        assertThat(partitions.findValuesAsText("deletedUnread")).containsExactly("0", "4", "0");
        assertThat(partitions.get(0).get("lagSeconds").asDouble()).isBetween(3600.0, 3900.0);
        assertThat(partitions.get(0).get("retentionSeconds").asDouble()).isBetween(3300.0, 3600.0);
        assertThat(cluster.committedOffset(group, topic, 0)).isEqualTo(30);
    }

    @Test
    void aBacklogOverTheSizeLimitMayBeDeletedAtAnyMoment() {
        String topic = KafkaCluster.uniqueName("orders");
        cluster.createTopic(new NewTopic(topic, 1, (short) 1).configs(Map.of("retention.bytes", "1000")));
        traffic.fill(topic, 0, 500);
        traffic.commit(group, topic, 0, 0);

        assertThat(expect(1, "no-members").at("/partitions/0/retentionSeconds").asText())
                .isEqualTo("0.0");
    }

    @Test
    void aGroupThatKeepsUpIsNotBlamed() {
        String topic = cluster.newTopic("orders", 2);
        traffic.stream(topic, 0);
        traffic.member(group, topic, KEEPS_UP);
        traffic.awaitCommit(group, topic, 0, 1);
        traffic.awaitCommit(group, topic, 0, cluster.endOffsets(topic).get(new TopicPartition(topic, 0)));

        JsonNode report = expect(0);

        assertThat(report.at("/partitions/0/rateIn").asDouble()).isPositive();
        assertThat(report.at("/partitions/0/owner").asText()).contains(group);
    }

    @Test
    void transactionMarkersAndAbortedRecordsAreNoLag() {
        String topic = cluster.newTopic("orders", 1);
        var producer = traffic.transaction(group);
        Wait.forResult("a send", producer.send(new ProducerRecord<>(topic, bytes("kept"))));
        producer.commitTransaction();
        producer.beginTransaction();
        Wait.forResult("a send", producer.send(new ProducerRecord<>(topic, bytes("aborted"))));
        producer.abortTransaction();
        Wait.until("the markers", () -> cluster.endOffsets(topic).containsValue(4L));
        traffic.commit(group, topic, 0, 1);

        assertThat(expect(0).at("/partitions/0/lag").asText()).isEqualTo("0");
    }

    @Test
    void aSlowConsumerIsNotTakenForStuckOnThePartitionsThatWaitTheirTurn() {
        String topic = cluster.newTopic("orders", 3);
        traffic.fill(topic, null, 60_000);
        traffic.member(group, topic, SLOW);
        traffic.awaitCommit(group, topic, 0, 0);

        assertThat(evidence(expect(1, "slow-consumer"))).contains("will catch up in");
    }

    @Test
    void aPartitionThatGetsMostOfTheRecordsIsHot() {
        String topic = cluster.newTopic("orders", 4);
        traffic.fill(topic, 2, 20_000);
        traffic.stream(topic, 2);
        traffic.member(group, topic, SLOW);
        traffic.awaitCommit(group, topic, 2, 1);

        assertThat(evidence(expect(1, "hot-partition"))).contains(topic + "-2", "100%");
    }

    @Test
    void aPoisonRecordIsNamedByItsOffset() {
        String topic = cluster.newTopic("orders", 2);
        TopicPartition poisoned = new TopicPartition(topic, 1);
        traffic.fill(topic, 1, 100);
        traffic.stream(topic, 0);
        traffic.member(group, topic, (consumer, records) -> {
            if (records.records(poisoned).stream().anyMatch(record -> record.offset() == 42)) {
                consumer.seek(poisoned, 42);
                consumer.pause(List.of(poisoned));
            }
            consumer.commitSync();
        });
        traffic.awaitCommit(group, topic, 1, 42);
        traffic.awaitCommit(group, topic, 0, cluster.endOffsets(topic).get(new TopicPartition(topic, 0)));

        assertThat(evidence(expect(1, "stuck-record"))).contains(topic + "-1 is stuck at offset 42");
    }

    @Test
    void aMemberThatRetriesOneRecordStandsOutFromAPeerThatWorks() {
        String topic = cluster.newTopic("orders", 2);
        TopicPartition poisoned = new TopicPartition(topic, 1);
        traffic.fill(topic, 0, 20_000);
        traffic.fill(topic, 1, 20_000);
        traffic.commit(group, topic, 1, 42);
        Traffic.Loop retriesForEver = (consumer, records) -> {
            if (consumer.assignment().contains(poisoned)) {
                consumer.seek(poisoned, 42);
                Thread.sleep(100);
            } else {
                SLOW.accept(consumer, records);
            }
        };
        traffic.member(group, topic, retriesForEver);
        traffic.member(group, topic, retriesForEver);
        traffic.awaitStable(group, 2);
        traffic.awaitCommit(group, topic, 0, 1);

        assertThat(evidence(expect(1, "stuck-record", "slow-consumer"))).contains(topic + "-1 is stuck at offset 42");
    }

    @Test
    void aLongBatchIsUndetermined() {
        String topic = cluster.newTopic("orders", 1);
        traffic.fill(topic, 0, 100);
        traffic.commit(group, topic, 0, 10);
        traffic.member(group, topic, (consumer, records) -> Thread.sleep(10_000L * records.count()));
        traffic.awaitStable(group, 1);

        assertThat(evidence(expect(1, "undetermined"))).contains("offset 10");
    }

    @Test
    void aMemberThatDoesNotRejoinKeepsTheGroupRebalancing() {
        String topic = cluster.newTopic("orders", 2);
        traffic.fill(topic, 0, 100);
        traffic.commit(group, topic, 0, 0);
        CountDownLatch busy = new CountDownLatch(1);
        traffic.member(group, topic, (consumer, records) -> {
            if (!records.isEmpty()) {
                busy.countDown();
                Thread.sleep(Long.MAX_VALUE);
            }
        });
        Wait.until("the first member to be busy", () -> busy.getCount() == 0);
        traffic.member(group, topic, KEEPS_UP);
        Wait.until("a rebalance", () -> lag("100ms").json().get("members").asInt() == 2);

        expect(1, "rebalancing");
    }

    @Test
    void idleMembersAreMentionedAndNoFinding() {
        String topic = cluster.newTopic("orders", 1);
        traffic.member(group, topic, KEEPS_UP);
        traffic.member(group, topic, KEEPS_UP);
        traffic.awaitStable(group, 2);

        assertThat(evidence(expect(0, "idle-members"))).contains("2 members share 1 partition");
    }

    @Test
    void anOpenTransactionIsBlamedInsteadOfTheConsumer() {
        String topic = cluster.newTopic("orders", 1);
        traffic.fill(topic, 0, 5);
        Wait.forResult("a send", traffic.transaction("tx-" + group).send(new ProducerRecord<>(topic, bytes("open"))));
        traffic.fill(topic, 0, 1000);
        traffic.member(group, topic, KEEPS_UP);
        traffic.awaitCommit(group, topic, 0, 5);

        assertThat(evidence(expect(1, "open-transaction")))
                .contains("'tx-" + group + "' has been open for", "1,001 records", "offset 5");
    }

    @Test
    void anAckordGroupIsCountedExactlyAroundItsStuckRecord() {
        String topic = cluster.newTopic("orders", 1);
        traffic.fill(topic, 0, 100);
        traffic.own(Ackord.connect(cluster.clientSettings()))
                .listener(group, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .ordering(Ordering.KEY)
                .concurrency(4)
                .retryForever()
                .ackMode(AckMode.TIME)
                .ackTime(Duration.ofMillis(100))
                .start(record -> {
                    if (record.offset() == 7) {
                        throw new IllegalStateException("poison");
                    }
                });
        traffic.awaitCommit(group, topic, 0, 7);

        JsonNode report = Wait.forValue(
                "the stuck record",
                () -> Optional.of(lag("3s").json())
                        .filter(seen -> seen.findValuesAsText("cause").equals(List.of("stuck-record"))
                                && seen.get("lag").asInt() == 1));

        assertThat(evidence(report)).contains("offset 7", "92 later records");
    }

    @ParameterizedTest
    @CsvSource({"0, The handler is the slow part", "1, The database is the slow part"})
    void anAckordGroupTellsASlowHandlerFromASlowDatabase(int databaseShare, String advice) {
        String topic = cluster.newTopic("orders", 1);
        traffic.fill(topic, 0, 20_000);
        traffic.own(Ackord.connect(cluster.clientSettings()))
                .listener(group, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .ackMode(AckMode.RECORD)
                .start(new SliceHandler<String, String>() {
                    @Override
                    public Form form() {
                        return Form.RECORD;
                    }

                    @Override
                    public void handle(List<ConsumerRecord<String, String>> records, Delivery delivery)
                            throws InterruptedException {
                        long start = System.nanoTime();
                        Thread.sleep(20);
                        delivery.addDatabaseTime(databaseShare * (System.nanoTime() - start));
                    }
                });
        traffic.awaitCommit(group, topic, 0, 20);

        assertThat(expect(1, "slow-consumer").at("/causes/0/next").asText()).startsWith(advice);
    }

    @Test
    void aMisspeltGroupGetsASuggestion() {
        traffic.commit("warehouse-stock", cluster.newTopic("orders", 1), 0, 0);

        Cli.Result result = Cli.run("lag", "--group", "warehouse-stok", traffic.options());

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("Did you mean 'warehouse-stock'?");
    }

    @Test
    void watchPrintsALineOfJsonForEachSample() {
        String topic = cluster.newTopic("orders", 1);
        traffic.commit(group, topic, 0, 0);
        ChildJvm watch = traffic.own(ChildJvm.start(
                Main.class,
                "lag",
                "--group",
                group,
                "--watch",
                "--json",
                "--sample",
                "200ms",
                "--timeout",
                "60s",
                "--bootstrap-server",
                cluster.bootstrapServers()));
        watch.awaitLine("a first report", line -> line.contains("\"lag\":0"));

        traffic.fill(topic, 0, 3);

        assertThat(watch.awaitLine("the new lag", line -> line.contains("no-members")))
                .startsWith("{")
                .endsWith("}");
    }

    private JsonNode expect(int status, String... causes) {
        Cli.Result result = lag("5s");
        assertThat(result.json().findValuesAsText("cause"))
                .as(result.toString())
                .containsExactly(causes);
        assertThat(result.status()).as(result.toString()).isEqualTo(status);
        return result.json();
    }

    private Cli.Result lag(String sample) {
        return Cli.run("lag", "--group", group, "--sample", sample, "--json", traffic.options());
    }

    private static String evidence(JsonNode report) {
        return report.at("/causes/0/evidence").asText();
    }
}
