package dev.ackord.cli.doctor;

import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ackord.testkit.KafkaCluster;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Three brokers behind TLS, SASL and an authorizer. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterAuditTest {
    private static KafkaCluster cluster;

    @TempDir
    Path folder;

    @BeforeAll
    static void startCluster() throws Exception {
        cluster = KafkaCluster.builder()
                .brokers(3)
                .quickFailover()
                .tlsAndSasl()
                .authorizer()
                .set("auto.create.topics.enable", true)
                .start();
        createTopic("orders", List.of(1, 2, 3), 2, false);
        createTopic("clicks", List.of(3), 1, false);
        createTopic("payments", List.of(1, 2, 3), 1, true);
        createTopic("ledger", List.of(1, 2, 3), 3, false);
        TopicPartition orders = new TopicPartition("orders", 0);
        try (var producer =
                new KafkaProducer<>(cluster.clientSettings(), new StringSerializer(), new StringSerializer())) {
            for (int i = 0; i < 5; i++) {
                producer.send(new ProducerRecord<>("orders", "order-" + i)).get();
            }
        }
        for (var commit : Map.of("billing", 5L, "archive", 1L).entrySet()) {
            cluster.admin()
                    .alterConsumerGroupOffsets(
                            commit.getKey(), Map.of(orders, new OffsetAndMetadata(commit.getValue())))
                    .all()
                    .get();
        }
        cluster.admin()
                .deleteRecords(Map.of(orders, RecordsToDelete.beforeOffset(3)))
                .all()
                .get();
        cluster.allowUser(ResourceType.TOPIC, "orders", DESCRIBE);
        cluster.allowUser(ResourceType.TOPIC, "clicks", DESCRIBE);
        cluster.allowUser(ResourceType.GROUP, "archive", DESCRIBE);
    }

    @AfterAll
    static void stopCluster() {
        cluster.close();
    }

    @Test
    @Order(1)
    void auditsTopicsGroupsAndBrokers() {
        eventually(cluster.clientSettings(), diagnosis -> {
            assertThat(diagnosis.at("topic orders")).isEmpty();
            assertThat(diagnosis.at("topic clicks")).containsExactly("single-replica replication.factor");
            assertThat(diagnosis.at("topic payments"))
                    .containsExactly(
                            "unclean-election unclean.leader.election.enable", "min-isr-1 min.insync.replicas");
            assertThat(diagnosis.at("topic ledger")).containsExactly("no-spare-replica min.insync.replicas");
            assertThat(diagnosis.at("group billing")).isEmpty();
            assertThat(diagnosis.at("group archive")).containsExactly("offset-out-of-range", "abandoned-group");
            assertThat(diagnosis.at("broker 2")).anyMatch(finding -> finding.endsWith("auto.create.topics.enable"));
            assertThat(diagnosis.verdict()).contains("can-lose").doesNotContain("unknown");
            assertThat(tolerances(diagnosis))
                    .contains("orders true 1 1 2", "clicks true 0 0 0", "payments true 2 0 2", "ledger true 0 2 2")
                    .anyMatch(topic -> topic.startsWith("__consumer_offsets"));
            assertThat(diagnosis.result().status()).isEqualTo(1);
        });
    }

    @Test
    @Order(2)
    void withDescribeAloneItReportsWhatItCanAndNamesTheMissingRights() {
        eventually(cluster.userSettings(), diagnosis -> {
            assertThat(diagnosis.problems())
                    .containsExactlyInAnyOrder("single-replica replication.factor", "offset-out-of-range");
            assertThat(tolerances(diagnosis)).containsExactly("clicks null 0 0 0", "orders null null null 2");
            assertThat(diagnosis.verdict()).containsExactly("can-lose", "unknown");
            assertThat(diagnosis.result().out())
                    .contains(
                            "needs DescribeConfigs on the topic",
                            "needs DescribeConfigs on the cluster",
                            "on __consumer_offsets",
                            "each needs Describe on it");
        });
    }

    @Test
    @Order(3)
    void wrongCredentialsEndWithOneMessage() throws IOException {
        Map<String, Object> settings = cluster.userSettings();
        settings.put(
                "sasl.jaas.config",
                settings.get("sasl.jaas.config").toString().replace("password=\"", "password=\"hunter2"));
        var result = diagnose(settings).result();

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("Could not log in").doesNotContain("hunter2");
    }

    @Test
    @Order(4)
    void aDeadBrokerUsesUpTheMarginsThatWereReported() {
        cluster.broker(3).kill();

        eventually(cluster.clientSettings(), diagnosis -> {
            assertThat(diagnosis.at("topic orders")).containsExactly("under-replicated");
            assertThat(diagnosis.at("topic clicks")).contains("offline");
            assertThat(diagnosis.at("topic ledger")).contains("below-min-isr min.insync.replicas");
            assertThat(tolerances(diagnosis)).contains("orders true 0 1 1", "clicks false 0 0 0", "ledger false 0 2 1");
        });
    }

    private static void createTopic(String name, List<Integer> brokers, int minInSync, boolean unclean) {
        cluster.createTopic(new NewTopic(name, Map.of(0, brokers))
                .configs(
                        Map.of("min.insync.replicas", "" + minInSync, "unclean.leader.election.enable", "" + unclean)));
    }

    private static List<String> tolerances(Diagnosis diagnosis) {
        return diagnosis
                .result()
                .json()
                .get("topics")
                .valueStream()
                .map(topic -> Stream.of("topic", "writable", "writesSurvive", "dataSurvives", "dataSurvivesNow")
                        .map(topic::get)
                        .map(JsonNode::asText)
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    /** Brokers learn of each change a moment apart, and a slow follower may drop out for a while. */
    private void eventually(Map<String, Object> settings, Consumer<Diagnosis> assertions) {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(300))
                .ignoreExceptions()
                .untilAsserted(() -> assertions.accept(diagnose(settings)));
    }

    private Diagnosis diagnose(Map<String, Object> settings) throws IOException {
        Properties properties = new Properties();
        settings.forEach((key, value) -> properties.setProperty(key, value.toString()));
        Path file = folder.resolve("client.properties");
        try (Writer out = Files.newBufferedWriter(file)) {
            properties.store(out, null);
        }
        return Diagnosis.of("--bootstrap-server", cluster.broker(1).address(), "--command-config", file);
    }
}
