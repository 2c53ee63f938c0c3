package dev.ackord.publish;

import static dev.ackord.publish.PublisherTest.publisherOf;
import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import dev.ackord.Ackord;
import dev.ackord.AckordException;
import dev.ackord.internal.Clients;
import dev.ackord.listen.Listener;
import dev.ackord.support.Logs;
import dev.ackord.support.Waiting;
import dev.ackord.testkit.Broker;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Ledger;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One cluster of three brokers loses one, and then another. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@SuppressWarnings("FutureReturnValueIgnored")
class BrokerLossTest {
    private static KafkaCluster cluster;
    private static Ackord ackord;

    @BeforeAll
    static void start() {
        cluster = KafkaCluster.builder()
                .brokers(3)
                .authorizer()
                .set("broker.session.timeout.ms", 5_000)
                .start();
        ackord = Ackord.connect(cluster.clientSettings());
    }

    @AfterAll
    static void stop() {
        try {
            ackord.close();
        } finally {
            cluster.close();
        }
    }

    private static void loseOneBroker() {
        if (cluster.brokers().stream().allMatch(Broker::isRunning)) {
            cluster.broker(1).kill();
        }
        await().ignoreExceptions()
                .until(() -> cluster.admin().describeCluster().nodes().get().size() == 2);
    }

    @Test
    @Order(0)
    void aTopicWhoseSettingsMayNotBeReadGetsOneWarningAndItsRecords() {
        String topic = cluster.newTopic("opaque", 1);
        cluster.allowUser(ResourceType.TOPIC, topic, AclOperation.WRITE);
        try (Logs logs = new Logs();
                Ackord writer = Ackord.connect(cluster.userSettings())) {
            // Not every broker has the new ACL yet.
            for (String value : List.of("first", "second")) {
                await().ignoreExceptions()
                        .until(() -> publisherOf(writer)
                                        .send(new ProducerRecord<>(topic, value))
                                        .join()
                                != null);
            }

            assertThat(logs.about(Level.WARN, topic))
                    .filteredOn(line -> line.contains("DescribeConfigs"))
                    .hasSize(1);
        }
    }

    @Test
    @Order(1)
    void killingTheLeaderLosesRepeatsAndReordersNothing() {
        String topic = cluster.newTopic("killed", 3);
        Broker leader = cluster.leader(topic, 0);
        Ledger ledger = new Ledger();
        try (Publisher<String, String> publisher = publisherOf(ackord)) {
            for (int i = 0; i < 20_000; i++) {
                String key = "key-" + i % 50;
                Callback outcome = ledger.sending("event-" + i, key);
                CompletableFuture<?> sent = publisher
                        .send(new ProducerRecord<>(topic, key, "event-" + i))
                        .whenComplete((metadata, failure) -> outcome.onCompletion(metadata, (Exception) failure));
                if (i == 5_000) {
                    sent.join();
                } else if (i == 10_000) {
                    leader.kill();
                }
            }
        }

        cluster.read(topic).forEach(record -> ledger.arrived(record.value()));
        ledger.verdict().assertClean();
        assertThat(ledger.verdict().acknowledged()).isEqualTo(20_000);
    }

    @ParameterizedTest
    @Order(2)
    @CsvSource({
        "1, 2, false, one replica, kafka-reassign-partitions.sh",
        "3, 1, false, min.insync.replicas=1, --add-config min.insync.replicas=2",
        "3, 2, true, unclean.leader.election.enable=true, --add-config unclean.leader.election.enable=false"
    })
    void withOneBrokerDownAWeakTopicIsStillRefusedUnlessAcceptedByName(
            short replicas, String inSync, String unclean, String fault, String command) {
        loseOneBroker();
        String topic = KafkaCluster.uniqueName("weak");
        cluster.createTopic(new NewTopic(topic, 1, replicas)
                .configs(Map.of("min.insync.replicas", inSync, "unclean.leader.election.enable", unclean)));

        assertThatThrownBy(() -> publisherOf(ackord).send(new ProducerRecord<>(topic, "refused")))
                .isInstanceOf(AckordException.class)
                .hasMessageContainingAll(topic, fault, command, cluster.bootstrapServers(), "Durability.ANY_TOPIC");
        assertThatThrownBy(() -> Clients.of(ackord).topics().requireDurable(topic))
                .hasMessageContaining(fault);
        ackord.publisher(new StringSerializer(), new StringSerializer(), Durability.ANY_TOPIC)
                .send(new ProducerRecord<>(topic, "accepted"))
                .join();
        assertThat(cluster.read(topic)).extracting(record -> record.value()).containsExactly("accepted");
    }

    @Test
    @Order(0)
    void aHandlerThatPublishesToAWeakTopicStopsItsListenerAndDeadLettersNothing() {
        String input = cluster.newTopic("input", 1);
        String weak = KafkaCluster.uniqueName("weak");
        cluster.createTopic(new NewTopic(weak, 1, (short) 1));
        Publisher<String, String> publisher = publisherOf(ackord);
        publisher.send(new ProducerRecord<>(input, "innocent")).join();

        Listener listener = ackord.listener(input, new StringDeserializer(), new StringDeserializer())
                .topics(input)
                .start(record -> publisher
                        .send(new ProducerRecord<>(weak, record.value()))
                        .join());

        assertThatThrownBy(() -> listener.awaitTermination(Waiting.LIMIT)).hasMessageContainingAll(weak, "one replica");
        assertThat(cluster.read(input + "-dlt")).isEmpty();
    }

    @Test
    @Order(3)
    void withOneBrokerDownANewTopicStillGetsThreeReplicas() {
        loseOneBroker();
        String topic = KafkaCluster.uniqueName("created");

        ackord.createTopic(topic, 2);

        assertThat(publisherOf(ackord)
                        .send(new ProducerRecord<>(topic, "value"))
                        .join()
                        .offset())
                .isZero();
        assertThat(cluster.partition(topic, 1).replicas()).hasSize(3);
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        eventually(() -> {
            Config config = cluster.admin()
                    .describeConfigs(List.of(resource))
                    .all()
                    .get()
                    .get(resource);
            assertThat(config.get("min.insync.replicas").value()).isEqualTo("2");
            assertThat(config.get("unclean.leader.election.enable").value()).isEqualTo("false");
        });
    }

    @Test
    @Order(4)
    void aSendThatTimesOutForWantOfReplicasSaysSo() {
        loseOneBroker();
        String topic = cluster.newTopic("starved", 1);
        Broker leader = cluster.leader(topic, 0);
        cluster.brokers().stream().filter(broker -> !broker.equals(leader)).forEach(Broker::kill);
        cluster.awaitIsr(topic, 0, 1);
        Map<String, Object> settings = cluster.clientSettings();
        settings.putAll(Map.of("producer.request.timeout.ms", 2_000, "delivery.timeout.ms", 3_000));

        try (Ackord impatient = Ackord.connect(settings)) {
            Publisher<String, String> publisher = publisherOf(impatient);
            for (int i = 0; i < 500; i++) {
                publisher.send(new ProducerRecord<>(topic, "value"));
            }

            assertThatThrownBy(publisher::flush)
                    .hasMessageContainingAll(
                            "500 sends failed",
                            topic + "-0",
                            "too few replicas are in sync (1 of 3, and min.insync.replicas is 2)")
                    .cause()
                    .isInstanceOfSatisfying(
                            SendFailedException.class,
                            failure -> assertThat(failure.isOutcomeUnknown()).isTrue());
        }
    }
}
