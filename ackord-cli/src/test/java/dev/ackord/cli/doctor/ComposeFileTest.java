package dev.ackord.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComposeFileTest {
    private static final Path SAMPLE = Path.of("../docs/samples/compose.yaml");

    @TempDir
    Path folder;

    @Test
    void followsAnchorsAndDefaultsIntoEachBroker() throws IOException {
        Diagnosis diagnosis = Diagnosis.of(SAMPLE);

        assertThat(diagnosis.all()).hasSize(3).containsOnly("min-isr-1 min.insync.replicas");
        assertThat(diagnosis.finding("min-isr-1").get("place").asText()).endsWith("compose.yaml:7 (service kafka-1)");
        assertThat(diagnose(Files.readString(SAMPLE).replace(":-1}", ":-2}")).verdict())
                .containsExactly("clean");
        assertThat(diagnose(Files.readString(SAMPLE).replace(":-1}", "}")).verdict())
                .containsExactly("unknown");
    }

    @Test
    void readsListsAndKnowsEachImagesPrefix() {
        Diagnosis diagnosis = diagnose("""
                version: "3.8"
                services:
                  kafka:
                    image: 'bitnami/kafka:3.9'
                    ports: !override
                      - "9092:9092"
                    env_file: secrets.env
                    environment:
                      - ALLOW_PLAINTEXT_LISTENER=yes
                      - KAFKA_CFG_NODE_ID=0
                      - KAFKA_CFG_UNCLEAN_LEADER_ELECTION_ENABLE=true
                      - KAFKA_MIN_INSYNC_REPLICAS=2
                      - KAFKA_CFG_AUTO_CREATE_TOPIC_ENABLE=false
                  orders:
                    build: .
                    environment:
                      SPRING_KAFKA_PRODUCER_ACKS: 0
                """);

        assertThat(diagnosis.all())
                .containsExactlyInAnyOrder(
                        "unclean-election unclean.leader.election.enable",
                        "ignored-key min.insync.replicas",
                        "min-isr-1 min.insync.replicas",
                        "misspelt-key auto.create.topics.enable",
                        "auto-creation auto.create.topics.enable",
                        "single-replica-default default.replication.factor",
                        "too-few-brokers offsets.topic.replication.factor",
                        "unchecked",
                        "unchecked acks");
    }

    private Diagnosis diagnose(String text) {
        return Diagnosis.of(Diagnosis.write(folder, "docker-compose.yml", text));
    }
}
