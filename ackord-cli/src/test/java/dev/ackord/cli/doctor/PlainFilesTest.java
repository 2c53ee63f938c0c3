package dev.ackord.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainFilesTest {
    private static final String PRODUCER = """
            # Never use acks=0 here.
            ! acks=1
            bootstrap.servers = kafka-1:9092
            security.protocol=SASL_SSL
            sasl.mechanism=PLAIN
            sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \\
                username="orders" password="hunter2 #1";
            key.serializer=com.example.NotOnTheClassPath
            schema.registry.url=https://registry:8081
            compression.type: zstd
            """;
    private static final String CONSUMER = """
            bootstrap.servers=kafka-1:9092
            group.id=inventory
            enable.auto.commit=false
            auto.offset.reset=earliest
            isolation.level=read_committed
            """;
    private static final String BROKER = """
            process.roles=broker,controller
            node.id=1
            listeners=PLAINTEXT://:9092,CONTROLLER://:9093
            listener.name.controller.ssl.client.auth=required
            log.dirs=/var/lib/kafka
            compression.type=producer
            default.replication.factor=3
            min.insync.replicas=2
            auto.create.topics.enable=false
            """;
    private static final Map<String, String> SOUND =
            Map.of("producer", PRODUCER, "consumer", CONSUMER, "broker", BROKER);

    @TempDir
    Path folder;

    @Test
    void aSoundFileIsCleanAndGetsNoFindingAboutOtherRoles() {
        SOUND.values().forEach(text -> {
            Diagnosis diagnosis = diagnose(text);
            assertThat(diagnosis.all()).isEmpty();
            assertThat(diagnosis.verdict()).containsExactly("clean");
            assertThat(diagnosis.result().status()).isZero();
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            producer | acks=0                                   | acks-0 acks, idempotence-silently-off enable.idempotence
            producer | acks=1;max.in.flight.requests.per.connection=1 | acks-1 acks, idempotence-silently-off enable.idempotence
            producer | retries=0                                | idempotence-silently-off enable.idempotence, no-retries retries
            producer | enable.idempotence=FALSE                 | idempotence-off enable.idempotence, retries-reorder max.in.flight.requests.per.connection
            producer | acks=1;enable.idempotence=true           | acks-1 acks, refused-at-start acks
            producer | acks="all"                               | refused-at-start acks
            producer | delivery.timeout.ms=10000                | refused-at-start delivery.timeout.ms
            producer | request.timeout.ms=300000                | delivery-timeout request.timeout.ms
            producer | partitioner.ignore.keys=true             | keys-ignored partitioner.ignore.keys
            producer | transactional.id=t;transaction.timeout.ms=3600000 | timeouts-conflict transaction.timeout.ms
            producer | min.insync.replicas=2                    | ignored-key min.insync.replicas
            producer | enable.idempotance=false                 | misspelt-key enable.idempotence
            producer | ENABLE_IDEMPOTENCE=false                 | misspelt-key enable.idempotence
            producer | acks=all # safe                          | comment-in-value acks
            consumer | enable.auto.commit=true                  | auto-commit enable.auto.commit
            consumer | enable.auto.commit=true;group.protocol=consumer | auto-commit-race enable.auto.commit
            consumer | auto.offset.reset=latest                 | reset-to-latest auto.offset.reset
            consumer | auto.offset.reset=smallest               | refused-at-start auto.offset.reset
            consumer | isolation.level=read_uncommitted         | reads-aborted isolation.level
            consumer | max.poll.records=10000                   | tight-poll-interval max.poll.records
            consumer | max.poll.records=0                       | refused-at-start max.poll.records
            consumer | max.poll.interval.ms=20000;max.poll.records=10 | timeouts-conflict max.poll.interval.ms
            consumer | heartbeat.interval.ms=45000              | refused-at-start heartbeat.interval.ms
            consumer | session.timeout.ms=6000                  | rare-heartbeats session.timeout.ms
            consumer | fetch.max.wait.ms=30000                  | timeouts-conflict fetch.max.wait.ms
            consumer | group.protocol=consumer;session.timeout.ms=45000 | refused-at-start session.timeout.ms
            broker   | min.insync.replicas=1                    | min-isr-1 min.insync.replicas
            broker   | min.insync.replicas=3                    | no-spare-replica min.insync.replicas
            broker   | default.replication.factor=1;auto.create.topics.enable=true | single-replica-default default.replication.factor, min-isr-above-replicas min.insync.replicas, auto-creation auto.create.topics.enable
            broker   | unclean.leader.election.enable=true      | unclean-election unclean.leader.election.enable
            broker   | offsets.topic.replication.factor=1       | weak-internal-topic offsets.topic.replication.factor
            broker   | offsets.retention.minutes=1440           | offsets-expire offsets.retention.minutes
            broker   | replica.lag.time.max.ms=100              | refused-at-start replica.lag.time.max.ms
            broker   | min.in.sync.replicas=2                   | misspelt-key min.insync.replicas
            broker   | acks=all                                 | ignored-key acks
            """)
    void aFaultAddedToASoundFileIsTheOnlyProblem(String role, String lines, String problems) {
        Diagnosis diagnosis = diagnose(SOUND.get(role) + lines.replace(';', '\n'));

        assertThat(diagnosis.problems()).containsExactlyInAnyOrder(problems.split(", "));
        assertThat(diagnosis.result().status()).isEqualTo(1);
        assertThat(diagnosis.verdict()).doesNotContain("clean");
    }

    @Test
    void agreesWithKafkaOnWhetherAProducerStartsAndIsIdempotent() {
        Map<String, List<String>> choices = new TreeMap<>(Map.of(
                "acks", List.of("0", "1", "all", "-1", "ALL"),
                "enable.idempotence", List.of("true", "false"),
                "retries", List.of("0", "3"),
                "max.in.flight.requests.per.connection", List.of("1", "5", "6"),
                "transactional.id", List.of("orders")));
        Random random = new Random(7);
        for (int i = 0; i < 120; i++) {
            Map<String, Object> settings = new HashMap<>(Map.of(
                    "bootstrap.servers", "kafka-1:9092",
                    "key.serializer", StringSerializer.class.getName(),
                    "value.serializer", StringSerializer.class.getName()));
            choices.forEach((key, values) -> {
                if (random.nextInt(5) < 2) {
                    settings.put(key, values.get(random.nextInt(values.size())));
                }
            });
            Place place = Place.inCluster("test");
            List<Setting> given = settings.entrySet().stream()
                    .map(entry -> new Setting(entry.getKey(), entry.getValue().toString(), place))
                    .toList();
            List<Rule> rules = new ProducerRules(new Component(Role.PRODUCER, place, given))
                    .check().stream().map(Finding::rule).toList();
            boolean refused = catchThrowable(() -> new ProducerConfig(settings)) != null;

            assertThat(rules.contains(Rule.REFUSED_AT_START)).as("%s", settings).isEqualTo(refused);
            if (!refused) {
                assertThat(rules.contains(Rule.IDEMPOTENCE_OFF) || rules.contains(Rule.IDEMPOTENCE_SILENTLY_OFF))
                        .as("%s", settings)
                        .isNotEqualTo(new ProducerConfig(settings).getBoolean("enable.idempotence"));
            }
        }
    }

    @Test
    void aFindingHasItsPlaceConsequenceFixAndScenario() {
        Diagnosis diagnosis = diagnose("\uFEFF" + (PRODUCER + "\nacks=1  \n").replace("\n", "\r\n"));

        assertThat(diagnosis.verdict()).containsExactly("can-lose", "can-repeat", "can-reorder");
        assertThat(diagnosis.finding("acks-1").get("file").asText()).endsWith("kafka.properties");
        assertThat(diagnosis.finding("acks-1").get("line").asInt()).isEqualTo(12);
        assertThat(diagnosis.finding("acks-1").get("fix").asText()).contains("acks=all");
        assertThat(diagnosis.finding("acks-1").get("scenario").asText()).isEqualTo("acks-1");
        assertThat(diagnosis.finding("idempotence-silently-off").get("message").asText())
                .contains("silently");
    }

    @Test
    void aPlainConsumerCommitsAutomaticallyByDefault() {
        assertThat(diagnose(CONSUMER.replace("enable.auto.commit=false\n", "")).problems())
                .containsExactly("auto-commit enable.auto.commit");
    }

    @Test
    void aCommentAfterAValueIsReportedAndTheBareValueChecked() {
        assertThat(diagnose("acks=0   # for speed").problems()).contains("acks-0 acks", "comment-in-value acks");
    }

    @Test
    void aBrokerAloneCannotVouchForMinInSyncReplicas() {
        Path broker = Diagnosis.write(folder, "broker.properties", BROKER.replace("broker,controller", "broker"));
        Path controller = Diagnosis.write(folder, "controller.properties", "process.roles=controller\nnode.id=9\n");

        assertThat(Diagnosis.of(broker).verdict()).containsExactly("unknown");
        assertThat(Diagnosis.of(broker, controller)
                        .finding("min-isr-1")
                        .get("file")
                        .asText())
                .endsWith("controller.properties");
    }

    @ParameterizedTest
    @CsvSource({
        "''",
        "bootstrap.servers=kafka-1:9092",
        "application.id=wordcount",
        "producer.acks=0",
        "acks=${ACKS}",
        "mp.messaging.outgoing.orders.acks=0"
    })
    void whatIsNotUnderstoodIsNeverClean(String text) {
        Diagnosis diagnosis = diagnose(text);

        assertThat(diagnosis.verdict()).containsExactly("unknown");
        assertThat(diagnosis.problems()).isEmpty();
    }

    private Diagnosis diagnose(String text) {
        return Diagnosis.of(Diagnosis.write(folder, "kafka.properties", text));
    }
}
