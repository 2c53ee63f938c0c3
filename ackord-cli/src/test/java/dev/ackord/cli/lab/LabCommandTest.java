package dev.ackord.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ackord.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabCommandTest {
    @Test
    void listsEveryScenario() {
        assertThat(Cli.run("lab", "list", "--json").json().get("scenarios")).hasSize(24);
        assertThat(Cli.run("lab", "list").out()).contains("acks-1", "idle-consumer");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            acks1                                                 | Did you mean 'acks-1'?
            poison                                                | The nearest is 'poison-pill'
            acks-1 --all                                          | either scenario names or --all
            acks-1 --set producer.ack=all                         | Did you mean 'producer.acks'?
            acks-1 --set acks=all                                 | Did you mean 'producer.acks'?
            acks-1 --set producer.min.insync.replicas=2           | Did you mean 'topic.min.insync.replicas'?
            acks-1 --set producer.acks=2                          | Invalid value 2
            acks-1 --set topic.replication.factor=4               | no more than 3
            acks-1 --set producer.enable.idempotence=true         | Must set acks to all
            acks-1 --set producer.bootstrap.servers=127.0.0.1:1   | the lab sets it itself
            acks-1 --report no/such/folder/report.html            | Cannot write the report
            """)
    void badArgumentsAreRefusedBeforeABrokerStarts(String arguments, String message) {
        Cli.Result result = Cli.run("lab", "run", List.of(arguments.split(" ")));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message).doesNotContain("Starting");
    }

    @Test
    @Tag("slow")
    void aCustomRunThatRepeatsARecordExitsWithOne(@TempDir Path folder) {
        Path report = folder.resolve("report.html");

        Cli.Result result = Cli.run("lab", "run", "lost-ack", "--set", "producer.acks=1", "--json", "--report", report);

        assertThat(result.status()).isOne();
        JsonNode runs = result.json().at("/scenarios/0/runs");
        assertThat(runs)
                .extracting(
                        run -> run.get("kind").asText(),
                        run -> run.get("duplicated").asInt(),
                        run -> run.get("asExpected").asBoolean())
                .containsExactly(tuple("risky", 1, true), tuple("safe", 0, true), tuple("custom", 1, false));
        assertThat(runs.get(0).fieldNames())
                .toIterable()
                .contains("label", "acknowledged", "failed", "lost", "reordered");
        assertThat(report).content().contains("producer.acks=1");
    }
}
