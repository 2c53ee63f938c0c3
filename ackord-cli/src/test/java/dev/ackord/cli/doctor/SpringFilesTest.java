package dev.ackord.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpringFilesTest {
    private static final String SOUND_YAML = """
            # acks: 0
            info.version: @project.version@
            logging.level.org.apache.kafka: warn
            app:
              kafka.topic: orders
              acks: all
            spring:
              datasource:
                url: jdbc:postgresql://db/orders
              kafka:
                bootstrap-servers:
                  - ${BROKER_1}
                  - kafka-2:9092
                security.protocol: SSL
                ssl:
                  trust-store-location: classpath:trust.p12
                properties:
                  schema.registry.url: http://registry:8081
                producer:
                  acks: ${app.acks}  # not 1
                  batch-size: 64KB
                  value-serializer: com.example.NotOnTheClassPath
                  properties:
                    "[linger.ms]": 20
                    enable:
                      idempotence: true
                consumer:
                  groupId: inventory
                  auto_offset_reset: earliest
                  isolation-level: read_committed
                  properties:
                    spring.json.trusted.packages: "*"
                listener:
                  concurrency: ${THREADS}
                  ack-mode: record
                template:
                  default-topic: orders
            """;
    private static final String SOUND_PROPERTIES = """
            spring.kafka.producer.compression-type=lz4
            spring.kafka.consumer.group-id=inventory
            spring.kafka.consumer.auto-offset-reset=earliest
            spring.kafka.consumer.isolation-level=read-committed
            """;
    private static final String PROD = """
            spring:
              config.activate.on-profile: prod & !test
              kafka.producer.acks: 0
            """;

    @TempDir
    Path folder;

    @Test
    void aSoundFileIsCleanAndAutoCommitIsOffUnderSpring() {
        for (Path file :
                new Path[] {write("application.yml", SOUND_YAML), write("application.properties", SOUND_PROPERTIES)}) {
            Diagnosis diagnosis = Diagnosis.of(file);
            assertThat(diagnosis.all()).containsExactly("skips-failed-records");
            assertThat(diagnosis.verdict()).containsExactly("clean");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            consumer.enableAutoCommit=yes                       | auto-commit enable.auto.commit
            consumer.ENABLE_AUTO_COMMIT=true                    | auto-commit enable.auto.commit
            consumer.enable-auto-commit=true # for now          | auto-commit enable.auto.commit, comment-in-value enable.auto.commit
            consumer.enable.auto.commit=true                    | ignored-key enable.auto.commit
            consumer.enable-auto-commit=maybe                   | refused-at-start enable.auto.commit
            consumer.properties[auto.offset.reset]=latest       | reset-to-latest auto.offset.reset
            consumer.heartbeat-interval=1m                      | refused-at-start heartbeat.interval.ms
            consumer.max-poll-interval=46s                      | tight-poll-interval max.poll.interval.ms
            consumer.group-id=inventory-${random.uuid}          | random-group group.id
            consumer.acks=all                                   | ignored-key acks
            consumer.properties.acks=all                        | ignored-key acks
            producer.acks=${ACKS:0}                             | acks-0 acks, idempotence-silently-off enable.idempotence
            properties.acks=0                                   | acks-0 acks, idempotence-silently-off enable.idempotence
            producer.acks=all;producer.properties.acks=0        | acks-0 acks, idempotence-silently-off enable.idempotence
            producer.properties.enable-idempotence=false        | misspelt-key enable.idempotence
            admin=;producer.acks=0                              | refused-at-start admin, acks-0 acks, idempotence-silently-off enable.idempotence
            prodcer.acks=0                                      | ignored-key acks
            producer.transaction-id-prefix=tx-;producer.retries=0 | refused-at-start transactional.id, idempotence-silently-off enable.idempotence, no-retries retries
            listener.ack-mod=record                             | misspelt-key spring.kafka.listener.ack-mod
            listener.ack-count=10                               | ignored-key spring.kafka.listener.ack-count
            listener.type=batch;listener.ack-mode=record        | refused-at-start spring.kafka.listener.ack-mode
            listener.ack-mode=manual;consumer.enable-auto-commit=true | refused-at-start spring.kafka.listener.ack-mode, auto-commit enable.auto.commit
            """)
    void aFaultAddedToASoundFileIsTheOnlyProblem(String lines, String problems) {
        Path file = write(
                "application.properties", SOUND_PROPERTIES + "spring.kafka." + lines.replace(";", "\nspring.kafka."));

        assertThat(Diagnosis.of(file).problems()).containsExactlyInAnyOrder(problems.split(", "));
    }

    @Test
    void aKeyThatSpringBootIgnoresIsNotTakenAtItsWord() {
        Diagnosis diagnosis = Diagnosis.of(write("application.yml", "spring.kafka.producer.enable-idempotence: false"));

        assertThat(diagnosis.all()).containsExactly("ignored-key enable.idempotence");
        assertThat(diagnosis.finding("ignored-key").get("message").asText()).contains("has no effect");
        assertThat(diagnosis.finding("ignored-key").get("fix").asText())
                .contains("spring.kafka.producer.properties.enable.idempotence");
    }

    @Test
    void aClientsOwnSettingBeatsTheCommonOne() {
        assertThat(Diagnosis.of(write("application.yml", "spring.kafka:\n  producer.acks: all\n  properties.acks: 0"))
                        .all())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spring.kafka.producer.acks: ${ACKS}                             | unresolved acks
            spring.kafka.producer.acks: ${spring.kafka.producer.acks}       | unresolved acks
            spring.kafka.producer.retries: ${PATH}                          | unresolved retries
            spring.cloud.stream.kafka.binder.required-acks: 0               | unchecked spring.cloud.stream.kafka.binder.required-acks
            shop.kafka.producer.acks: 0                                     | unchecked acks
            server.port: 8080                                               | unchecked
            """)
    void whatCannotBeKnownIsUnknown(String text, String finding) {
        Diagnosis diagnosis = Diagnosis.of(write("application.yml", text));

        assertThat(diagnosis.all()).containsExactly(finding);
        assertThat(diagnosis.verdict()).containsExactly("unknown");
    }

    @Test
    void theStartersSettingsAreCleanUnlessTheyGiveUpOrder() {
        String sound = "spring.kafka.producer.acks=all\nackord.listener.concurrency=64\nackord.listener.ordering=";

        assertThat(Diagnosis.of(write("application.properties", sound + "key")).verdict())
                .containsExactly("clean");
        assertThat(Diagnosis.of(write("application.properties", sound + "none")).verdict())
                .containsExactly("unknown");
    }

    @Test
    void theOnlyDocumentIsAuditedThoughItsProfileWasNotNamed() {
        Path risky = write("risky.yml", PROD);
        Path sound = write("sound.yml", PROD.replace("acks: 0", "acks: all"));

        assertThat(Diagnosis.of(risky).problems()).contains("acks-0 acks");
        assertThat(Diagnosis.of(risky, "--profile", "dev").problems()).contains("acks-0 acks");
        assertThat(Diagnosis.of(sound).verdict()).containsExactly("unknown");
        assertThat(Diagnosis.of(sound, "--profile", "prod").verdict()).containsExactly("clean");
    }

    @Test
    void aProfileDecidesWhichDocumentsCount() {
        Path file = write("application.yml", SOUND_YAML + "---\n" + PROD);

        assertThat(Diagnosis.of(file, "--profile", "prod")
                        .finding("acks-0")
                        .get("line")
                        .asInt())
                .isEqualTo(41);
        assertThat(Diagnosis.of(file, "--profile", "prod,test").verdict()).containsExactly("clean");
        assertThat(Diagnosis.of(file).finding("acks-0").get("severity").asText())
                .isEqualTo("info");
        assertThat(Diagnosis.of(file).verdict()).containsExactly("unknown");
    }

    @Test
    void filesMergeAsSpringBootMergesThem() {
        Path yaml = write(
                "application.yml",
                "spring.profiles:\n  active: ${STAGE:live}\n  group.live: [eu, prod]\nspring.kafka.producer.acks: 1");
        Path properties = write("application.properties", "spring.kafka.producer.acks=all");
        write("application-prod.yml", "spring.kafka.producer.acks: 0");

        assertThat(Diagnosis.of(properties, yaml, "--profile", "dev").verdict()).containsExactly("clean");
        assertThat(Diagnosis.of(properties, yaml).finding("acks-0").get("file").asText())
                .endsWith("application-prod.yml");
    }

    private Path write(String name, String text) {
        return Diagnosis.write(folder, name, text);
    }
}
