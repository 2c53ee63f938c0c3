package dev.ackord.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ackord.cli.Cli;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.ReservedPort;
import dev.ackord.testkit.Wait;
import dev.ackord.testkit.database.DatabaseKind;
import dev.ackord.testkit.database.DatabaseServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemoTest {
    private static final List<String> KOREAN = List.of(
            "{\"id\":1,\"key\":\"서울\",\"note\":\"주문 😀'; --\"}",
            "{\"id\":\"a\",\"key\":\"서울\",\"quantity\":0,\"x\":1}",
            "{\"id\":\"A\",\"key\":\"부산\"}");

    @TempDir
    Path folder;

    @Test
    void eventsAreAppliedOnceThroughTheKillOfABrokerAndAListener() {
        Cli.Result result = Cli.run("demo", "--events", 2000, "--json");

        assertThat(result.status()).as(result.toString()).isZero();
        assertCounts(
                result.json(), Map.of("sent", 2000, "applied", 1999, "deadLettered", 1, "kills", 2, "appliedTwice", 0));
        assertThat(result.json().get("duplicatesSkipped").asInt()).isGreaterThan(2);
    }

    @Test
    void withoutTheInboxEvenOneEventIsAppliedTwiceAndTheUsersClusterIsLeftAsItWas() throws Exception {
        KafkaCluster cluster = KafkaCluster.shared();
        String bystander = cluster.newTopic("ackord-demo", 1);

        Cli.Result result = Cli.run(
                "demo",
                "--events",
                1,
                "--no-inbox",
                "--json",
                "--jdbc-url",
                "jdbc:h2:" + folder.resolve("db"),
                on(cluster));

        assertThat(result.status()).as(result.toString()).isEqualTo(1);
        assertCounts(result.json(), Map.of("sent", 1, "applied", 1, "appliedTwice", 1, "kills", 1));
        String run = result.json().get("run").asText();
        Wait.until(
                "the topics to go",
                () -> cluster.partitions().stream()
                        .noneMatch(state -> state.topic().startsWith(run)));
        assertThat(cluster.admin().listTopics().names().get()).contains(bystander);
        assertThat(cluster.admin().listGroups().all().get())
                .noneMatch(group -> group.groupId().equals(run));
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({
        "POSTGRESQL, TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'",
        "POSTGRESQL, TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'",
        "MARIADB, CHARACTER SET latin1"
    })
    void theUsersTextSurvivesAnyDefaultCharacterSet(DatabaseKind kind, String options) throws Exception {
        assumeTrue(kind.isInstalled(), kind.missingMessage());
        assertTextSurvives(kind, options, folder);
    }

    static void assertTextSurvives(DatabaseKind kind, String options, Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("주문.jsonl"), String.join("\r\n", KOREAN) + "\r\n" + KOREAN.get(0));
        try (DatabaseServer server = DatabaseServer.start(kind)) {
            String url = server.createDatabase(options);

            Cli.Result result = Cli.run(
                    "demo",
                    "--input",
                    file,
                    "--key-field",
                    "key",
                    "--id-field",
                    "id",
                    "--jdbc-url",
                    url,
                    "--json",
                    on(KafkaCluster.shared()));

            assertThat(result.status()).as(result.toString()).isZero();
            assertCounts(result.json(), Map.of("sent", 3, "applied", 3, "deadLettered", 0));
            List<String> payloads = new ArrayList<>();
            try (Connection connection = DriverManager.getConnection(url);
                    ResultSet rows = connection.createStatement().executeQuery("SELECT payload FROM demo_events")) {
                while (rows.next()) {
                    payloads.add(new String(rows.getBytes(1), UTF_8));
                }
            }
            assertThat(payloads).containsExactlyInAnyOrderElementsOf(KOREAN);
        }
    }

    @Test
    void aDatabaseOutOfReachEndsTheRunWithoutItsPassword() {
        try (ReservedPort nobody = ReservedPort.any()) {
            Cli.Result result = Cli.run(
                    "demo",
                    "--verbose",
                    "--timeout=60s",
                    "--jdbc-url",
                    "jdbc:postgresql://" + nobody.address() + "/db?password=hunter2");
            assertThat(result.status()).isEqualTo(3);
            assertThat(result.err()).contains("Could not use the database").doesNotContain("hunter2", "three brokers");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--events=0, from 1",
        "--jdbc-url=jdbc:h2:mem:a, other processes",
        "--jdbc-url=postgres://x, No driver",
        "--input=x, --key-field"
    })
    void badOptionsAreExplained(String option, String explanation) {
        Cli.Result result = Cli.run("demo", option);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(explanation);
    }

    private static List<String> on(KafkaCluster cluster) {
        return List.of("--bootstrap-server", cluster.bootstrapServers(), "--timeout", "60s");
    }

    private static void assertCounts(JsonNode verdict, Map<String, Integer> expected) {
        expected.forEach(
                (name, count) -> assertThat(verdict.get(name).asInt()).as(name).isEqualTo(count));
        assertThat(verdict.get("lost").asInt() + verdict.get("outOfOrder").asInt())
                .isZero();
    }
}
