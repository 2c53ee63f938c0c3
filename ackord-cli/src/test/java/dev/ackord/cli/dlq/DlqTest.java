package dev.ackord.cli.dlq;

import static dev.ackord.cli.Traffic.bytes;
import static dev.ackord.cli.Traffic.springLetter;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ackord.Ackord;
import dev.ackord.cli.Cli;
import dev.ackord.cli.Traffic;
import dev.ackord.listen.Listener;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Wait;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class DlqTest {
    private final KafkaCluster cluster = KafkaCluster.shared();
    private final String topic = KafkaCluster.uniqueName("orders");
    private final String billing = KafkaCluster.uniqueName("billing");

    @AutoClose
    private final Traffic traffic = new Traffic(cluster);

    @BeforeEach
    void createTopics() {
        cluster.createTopic(topic, 2);
        cluster.createTopic(topic + "-dlt", 2);
    }

    @Test
    void listGroupsByCauseAndFilters() {
        traffic.send(List.of(
                letter(0, 1, "a"),
                letter(1, 2, "b"),
                springLetter(topic, 0, 3, "stock", "java.sql.SQLDataException", bytes("a"), null),
                new ProducerRecord<>(topic + "-dlt", bytes("no headers"))));

        JsonNode all = dlq("list", "--json").json();

        assertThat(all.findValuesAsText("exception"))
                .containsExactly("java.lang.ArithmeticException", "java.sql.SQLDataException");
        assertThat(all.findValuesAsText("count")).containsExactly("2", "1");
        assertThat(all.get("notDeadLetters").asInt()).isEqualTo(1);
        assertThat(total("--group", "stock")).isEqualTo(1);
        assertThat(total("--key", "a")).isEqualTo(2);
        assertThat(total("--exception", "arithmetic", "--key", "b")).isEqualTo(1);
        assertThat(total("--since", "1h")).isEqualTo(3);
        assertThat(total("--until", "1h")).isZero();
        assertThat(total("--since", "2999-01-01")).isZero();
    }

    @Test
    void showIsSafeForBinaryAndForEscapeSequences() throws IOException {
        byte[] binary = {0, (byte) 0xff, 0x1b, 'o', 'k'};
        traffic.send(List.of(
                letter(1, 0, "other"), springLetter(topic, 1, 9, billing, "Bad\u001b[2J", bytes("주문\u0007"), binary)));

        assertThat(dlq("show", "--partition", "1", "--offset", "1").out())
                .contains("주문\\u0007", "Bad\\u001b[2J", "00 ff 1b 6f 6b", "eventId: id-1-9", topic + "-1 at offset 9")
                .doesNotContain("\u001b", "\u0007");
        assertThat(dlq("show", "--exception", "bad", "--json")
                        .json()
                        .at("/value/base64")
                        .binaryValue())
                .isEqualTo(binary);
        assertThat(dlq("show", "--offset", "2").status()).isEqualTo(2);
    }

    @Test
    void replaySendsTheOriginalBytesToTheirPartitionsOnceAndOnlyWithExecute() {
        byte[] binary = {(byte) 0xff, 0};
        traffic.send(List.of(
                letter(1, 5, "a"),
                letter(0, 6, "b"),
                springLetter(topic, 1, 7, billing, "E", null, binary),
                letter(1, 8, "a")));

        assertThat(dlq("replay").out()).contains("Plan: replay 4 dead letters", "Nothing was sent");
        assertThat(cluster.endOffsets(topic).values()).containsOnly(0L);
        assertThat(replay("--key", "b").get("replayed").asInt()).isEqualTo(1);
        assertThat(replay().get("replayed").asInt()).isEqualTo(3);
        assertThat(replay("--since", "1h").get("alreadyReplayed").asInt()).isEqualTo(4);

        var records = Wait.forValue(
                "the replays",
                () -> Optional.of(cluster.read(topic, new StringDeserializer(), new ByteArrayDeserializer()))
                        .filter(read -> read.size() >= 4));
        assertThat(records)
                .extracting(record -> record.partition() + " " + header(record, "eventId"))
                .containsExactly("0 id-0-6", "1 id-1-5", "1 id-1-7", "1 id-1-8");
        assertThat(records.get(2).key()).isNull();
        assertThat(records.get(2).value()).isEqualTo(binary);
        assertThat(header(records.get(0), "ackord-replay-group")).isEqualTo(billing);
        assertThat(records.get(0).headers().lastHeader("kafka_dlt-exception-fqcn"))
                .isNull();
    }

    @Test
    void onlyTheGroupThatFailedHandlesAReplayAndReplaysAreCapped() {
        String stock = KafkaCluster.uniqueName("stock");
        String plain = KafkaCluster.uniqueName("plain");
        List<String> stockSaw = new CopyOnWriteArrayList<>();
        Ackord ackord = traffic.own(Ackord.connect(cluster.clientSettings()));
        ackord.listener(stock, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .start(record -> stockSaw.add(record.value()));
        Listener failing = ackord.listener(billing, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .attempts(1)
                .start(record -> {
                    throw new IllegalStateException("no such account");
                });
        traffic.commit(plain, topic, 0, 0);
        traffic.fill(topic, 0, 1);
        traffic.awaitCommit(stock, topic, 0, 1);

        for (int round = 1; round <= 3; round++) {
            int letters = round;
            Wait.until("dead letter " + round, () -> failing.stats().deadLetters() == letters);
            JsonNode report = replay("--max-replays", "2");
            assertThat(report.get("replayed").asInt()).isEqualTo(round <= 2 ? 1 : 0);
            assertThat(report.get("capped").asInt()).isEqualTo(round <= 2 ? 0 : 1);
            if (round == 1) {
                assertThat(report.at("/targets/0/otherGroups"))
                        .extracting(JsonNode::asText)
                        .containsExactly(plain);
            }
        }

        traffic.awaitCommit(stock, topic, 0, 3);
        assertThat(stockSaw).containsExactly("value-0");
        assertThat(dlq("show", "--offset", "2").out())
                .contains(topic + "-0 at offset 0", "no such account")
                .containsPattern("Replays +2");
    }

    @Test
    void aCompactedOrMissingTopicIsRefusedAndNothingIsSent() {
        String compacted = KafkaCluster.uniqueName("prices");
        cluster.createTopic(new NewTopic(compacted, 1, (short) 1).configs(Map.of("cleanup.policy", "compact")));
        traffic.send(List.of(letter(0, 0, "a")));
        for (String origin : List.of(compacted, "gone")) {
            var letter = springLetter(origin, 0, 0, billing, "E", bytes("k"), bytes("v"));
            traffic.send(
                    List.of(new ProducerRecord<>(topic + "-dlt", 0, letter.key(), letter.value(), letter.headers())));
        }

        Cli.Result result = dlq("replay", "--execute");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).contains(compacted + " is compacted", "no topic gone");
        assertThat(cluster.endOffsets(topic).values()).containsOnly(0L);
    }

    @Test
    void aLetterThatItsTopicRefusesIsNamed() {
        String small = KafkaCluster.uniqueName("small");
        cluster.createTopic(new NewTopic(small, 1, (short) 1).configs(Map.of("max.message.bytes", "2000")));
        cluster.createTopic(small + "-dlt", 1);
        byte[] noise = new byte[5000];
        new Random(1).nextBytes(noise);
        traffic.send(List.of(springLetter(small, 0, 0, billing, "E", null, noise)));

        Cli.Result result = Cli.run("dlq", "replay", "--topic", small + "-dlt", "--execute", traffic.options());

        assertThat(result.status()).as(result.toString()).isEqualTo(1);
        assertThat(result.err()).contains("offset 0", "max.message.bytes");
        assertThat(Wait.forResult(
                                "the transaction",
                                cluster.admin()
                                        .describeTransactions(List.of("ackord-replay-" + small + "-dlt"))
                                        .all())
                        .values())
                .noneMatch(transaction -> transaction.state().toString().equals("Ongoing"));
    }

    @Test
    void aRecreatedDeadLetterTopicStartsAfresh() {
        traffic.send(List.of(letter(0, 0, "a")));
        assertThat(replay().get("replayed").asInt()).isEqualTo(1);
        Wait.forResult(
                "the deletion",
                cluster.admin().deleteTopics(List.of(topic + "-dlt")).all());
        Wait.until(
                "the topic to go",
                () -> cluster.partitions().stream()
                        .noneMatch(state -> state.topic().equals(topic + "-dlt")));
        cluster.createTopic(topic + "-dlt", 1);
        Wait.forResult("a send", traffic.producer(Map.of()).send(letter(0, 1, "b")));

        assertThat(replay().get("replayed").asInt()).isEqualTo(1);
    }

    @Test
    void namingTheSourceTopicGetsAHint() {
        assertThat(Cli.run("dlq", "list", "--topic", topic, traffic.options()).out())
                .contains("Did you mean --topic " + topic + "-dlt?");
    }

    private ProducerRecord<byte[], byte[]> letter(int partition, long offset, String key) {
        return springLetter(topic, partition, offset, billing, "java.lang.ArithmeticException", bytes(key), bytes("v"));
    }

    private Cli.Result dlq(String command, String... more) {
        return Cli.run("dlq", command, "--topic", topic + "-dlt", List.of(more), traffic.options());
    }

    private int total(String... filters) {
        return Cli.run("dlq", "list", "--topic", topic + "-dlt", "--json", List.of(filters), traffic.options())
                .json()
                .get("total")
                .asInt();
    }

    private JsonNode replay(String... filters) {
        Cli.Result result = Cli.run(
                "dlq", "replay", "--topic", topic + "-dlt", "--execute", "--json", List.of(filters), traffic.options());
        assertThat(result.status()).as(result.toString()).isZero();
        return result.json();
    }

    private static String header(ConsumerRecord<?, ?> record, String name) {
        return new String(record.headers().lastHeader(name).value(), UTF_8);
    }
}
