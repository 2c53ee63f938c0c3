package dev.ackord.cli;

import static dev.ackord.cli.SecuredCluster.CLUSTER;
import static dev.ackord.cli.Traffic.bytes;
import static dev.ackord.cli.Traffic.springLetter;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.Ackord;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The operator commands over TLS and SASL, with exactly the rights that docs/cli.md lists. */
class SecuredCommandsTest {
    private final String topic = CLUSTER.newTopic("orders", 1);
    private final String group = KafkaCluster.uniqueName("billing");

    @AutoClose
    private final Traffic traffic = new Traffic(CLUSTER);

    @TempDir
    Path folder;

    @Test
    void withDescribeAloneLagReportsWhatItCanAndNamesTheMissingRights() throws IOException {
        traffic.fill(topic, 0, 10);
        traffic.commit(group, topic, 0, 4);
        assertThat(asUser("lag", "--group", group).status()).isEqualTo(3);
        CLUSTER.allowUser(ResourceType.GROUP, group, AclOperation.DESCRIBE);
        CLUSTER.allowUser(ResourceType.TOPIC, topic, AclOperation.DESCRIBE);

        Cli.Result result = asUser("lag", "--group", group, "--sample", "200ms", "--json");

        assertThat(result.status()).as(result.toString()).isEqualTo(1);
        assertThat(result.json().at("/partitions/0/lag").asInt()).isEqualTo(6);
        assertThat(result.json().at("/partitions/0/lagSeconds").isNull()).isTrue();
        assertThat(result.out())
                .contains("no-members", "needs Read on topic " + topic, "needs DescribeConfigs on topic " + topic);
    }

    @Test
    void withDescribeAloneLagStillFindsAnOpenTransaction() throws IOException {
        Wait.forResult("a send", traffic.transaction(group).send(new ProducerRecord<>(topic, bytes("open"))));
        traffic.commit(group, topic, 0, 0);
        CLUSTER.allowUser(ResourceType.GROUP, group, AclOperation.DESCRIBE);
        CLUSTER.allowUser(ResourceType.TOPIC, topic, AclOperation.DESCRIBE);

        assertThat(asUser("lag", "--group", group, "--sample", "200ms").out())
                .contains("open-transaction", "Describe on its transactional id");
    }

    @Test
    void replayWorksWithItsListedRights() throws IOException {
        String letters = topic + "-dlt";
        CLUSTER.createTopic(letters, 1);
        traffic.send(List.of(springLetter(topic, 0, 0, group, "E", null, bytes("v"))));
        assertThat(asUser("dlq", "list", "--topic", letters).status()).isEqualTo(3);
        CLUSTER.allowUser(ResourceType.TOPIC, letters, AclOperation.READ);
        assertThat(asUser("dlq", "list", "--topic", letters).out()).startsWith("1 dead letter");
        String history = "ackord-replay-" + letters;
        CLUSTER.allowUser(ResourceType.TOPIC, history, AclOperation.CREATE, AclOperation.READ, AclOperation.WRITE);
        CLUSTER.allowUser(ResourceType.TRANSACTIONAL_ID, history, AclOperation.WRITE);
        CLUSTER.allowUser(ResourceType.TOPIC, topic, AclOperation.WRITE);
        assertThat(asUser("dlq", "replay", "--topic", letters, "--execute").out())
                .contains("Refused", "DescribeConfigs");
        CLUSTER.allowUser(ResourceType.TOPIC, topic, AclOperation.DESCRIBE_CONFIGS);

        assertThat(asUser("dlq", "replay", "--topic", letters, "--execute").out())
                .startsWith("Replayed 1 dead letter");
        assertThat(asUser("dlq", "replay", "--topic", letters, "--execute").out())
                .startsWith("Replayed 0");
    }

    @Test
    void aPublisherAndAListenerWorkWithTheirListedRights() {
        CLUSTER.allowUser(ResourceType.TOPIC, topic, AclOperation.READ, AclOperation.WRITE);
        CLUSTER.allowUser(ResourceType.TOPIC, topic + "-dlt", AclOperation.CREATE, AclOperation.WRITE);
        CLUSTER.allowUser(ResourceType.GROUP, group, AclOperation.READ);
        Ackord ackord = traffic.own(Ackord.connect(CLUSTER.userSettings()));

        ackord.publisher(new StringSerializer(), new StringSerializer())
                .send(new ProducerRecord<>(topic, "poison"))
                .join();
        ackord.listener(group, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .attempts(1)
                .start(record -> {
                    throw new IllegalArgumentException(record.value());
                });

        traffic.awaitCommit(group, topic, 0, 1);
        assertThat(CLUSTER.read(topic + "-dlt")).hasSize(1);
    }

    @Tag("slow")
    @Test
    void theDemoWorksWithItsListedRights() throws IOException {
        allowPrefix(
                ResourceType.TOPIC, AclOperation.CREATE, AclOperation.READ, AclOperation.WRITE, AclOperation.DELETE);
        allowPrefix(ResourceType.GROUP, AclOperation.READ, AclOperation.DELETE);

        Cli.Result result = asUser("demo", "--events", 20);

        assertThat(result.status()).as(result.toString()).isZero();
        assertThat(result.err()).doesNotContain("Could not clean up");
    }

    /** Other tests need a user without rights. */
    @AfterAll
    static void revokeTheDemosRights() {
        var demos = new AclBindingFilter(
                new ResourcePatternFilter(ResourceType.ANY, "ackord-demo-", PatternType.PREFIXED),
                AccessControlEntryFilter.ANY);
        Wait.forResult(
                "the ACLs to go", CLUSTER.admin().deleteAcls(List.of(demos)).all());
        Wait.until(
                "the ACLs to go",
                () -> Wait.forResult("ACLs", CLUSTER.admin().describeAcls(demos).values())
                        .isEmpty());
    }

    private static void allowPrefix(ResourceType type, AclOperation... operations) {
        for (AclOperation operation : operations) {
            var acl = new AclBinding(
                    new ResourcePattern(type, "ackord-demo-", PatternType.PREFIXED),
                    new AccessControlEntry("User:user", "*", operation, AclPermissionType.ALLOW));
            Wait.forResult("an ACL", CLUSTER.admin().createAcls(List.of(acl)).all());
            Wait.until(
                    "the ACL",
                    () -> !Wait.forResult(
                                    "ACLs",
                                    CLUSTER.admin().describeAcls(acl.toFilter()).values())
                            .isEmpty());
        }
    }

    @Test
    void growRefusesToActOnAPartialViewOfTheGroups() throws IOException {
        CLUSTER.allowUser(ResourceType.TOPIC, topic, AclOperation.ALTER, AclOperation.DESCRIBE_CONFIGS);
        Object[] grow = {"grow", "--topic", topic, "--to", 2, "--execute", "--quiet-for", "0"};

        assertThat(asUser(grow).out()).contains("Refused", "Describe on the cluster");
        assertThat(run(CLUSTER.clientSettings(), grow).out()).startsWith("Grew");
    }

    private Cli.Result asUser(Object... arguments) throws IOException {
        return run(CLUSTER.userSettings(), arguments);
    }

    private Cli.Result run(Map<String, Object> settings, Object... arguments) throws IOException {
        return Cli.run(
                List.of(arguments), "--command-config", SecuredCluster.save(settings, folder), traffic.options());
    }
}
