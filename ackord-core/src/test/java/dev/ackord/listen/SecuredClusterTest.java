package dev.ackord.listen;

import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static dev.ackord.support.Waiting.throughout;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ackord.Ackord;
import dev.ackord.AckordException;
import dev.ackord.Telemetry;
import dev.ackord.publish.Publisher;
import dev.ackord.support.Waiting;
import dev.ackord.testkit.KafkaCluster;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A broker that requires TLS and a login, and enforces ACLs. */
class SecuredClusterTest extends Scene {
    @AutoClose
    private static KafkaCluster secured;

    SecuredClusterTest() {
        super(secured);
    }

    @BeforeAll
    static void start() {
        secured = KafkaCluster.builder().tlsAndSasl().authorizer().start();
    }

    private Publisher<String, String> publisher() {
        return ackord().publisher(new StringSerializer(), new StringSerializer());
    }

    /** On a starved machine the refusal may come after connect has stopped waiting. */
    private static Throwable failureToConnect(Map<String, Object> settings) {
        return await().until(() -> catchThrowable(() -> Ackord.connect(settings).close()), Objects::nonNull);
    }

    private void connectAsReader() {
        createTopic(1);
        cluster.allowUser(TOPIC, topic, READ);
        cluster.allowUser(GROUP, group, READ);
        connect(cluster.userSettings(), Telemetry.NONE);
    }

    private void failOnPoison(ConsumerRecord<String, String> record) {
        if (record.value().equals("poison")) {
            throw new IllegalStateException("poison");
        }
        note(record);
    }

    @Test
    void theSettingsReachEveryClient() {
        ackord().createTopic(topic, 1);
        publisher().send(new ProducerRecord<>(topic, "poison")).join();
        publisher().send(new ProducerRecord<>(topic, "good")).join();
        String outputs = cluster.newTopic("outputs", 1);

        listener().startTransform(new StringSerializer(), new StringSerializer(), record -> {
            failOnPoison(record);
            return List.of(new ProducerRecord<>(outputs, record.value()));
        });

        awaitCommitted(2);
        eventually(() -> assertThat(deadLetters()).containsExactly("poison"));
        eventually(() -> assertThat(cluster.read(outputs)).hasSize(1));
    }

    @Test
    void aWrongPasswordFailsAtConnectAndIsNotRepeated() {
        Map<String, Object> settings = cluster.clientSettings();
        settings.put(
                "sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"admin\""
                        + " password=\"mistyped-secret\";");

        Throwable failure = failureToConnect(settings);

        assertThat(failure).isInstanceOf(AckordException.class).hasMessageContaining("refused the credentials");
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).doesNotContain("mistyped-secret");
    }

    @Test
    void anUntrustedCertificateFailsAtConnect() {
        Map<String, Object> settings = cluster.clientSettings();
        settings.keySet().removeIf(key -> key.startsWith("ssl.truststore"));

        assertThat(failureToConnect(settings))
                .isInstanceOf(AckordException.class)
                .hasMessageContainingAll("TLS handshake", "trust store");
    }

    @Test
    void aPublisherThatMayNotWriteIsToldSo() {
        createTopic(1);
        connect(cluster.userSettings(), Telemetry.NONE);

        assertThatThrownBy(() -> publisher().send(new ProducerRecord<>(topic, "value")))
                .hasMessageContainingAll(topic, "denied access", "kafka-acls.sh");
    }

    @Test
    void aListenerThatLosesItsRightsStopsAndSaysWhy() throws Exception {
        connectAsReader();
        send("a");
        Listener listener = listener().start(this::note);
        awaitCommitted(1);

        var onTopic = new ResourcePatternFilter(TOPIC, topic, PatternType.LITERAL);
        cluster.admin()
                .deleteAcls(List.of(new AclBindingFilter(onTopic, AccessControlEntryFilter.ANY)))
                .all()
                .get();

        assertThatThrownBy(() -> listener.awaitTermination(Waiting.LIMIT))
                .isInstanceOf(AckordException.class)
                .hasMessageContainingAll("denied access", topic);
        assertThat(listener.health().state()).isEqualTo(Health.State.FAILED);
    }

    @Test
    void aDeadLetterTopicThatMayNotBeCreatedHoldsTheCommitUntilSomeoneCreatesIt() {
        connectAsReader();
        cluster.allowUser(TOPIC, deadLetterTopic, WRITE);
        send("poison", "next");

        Listener listener = listener().start(this::failOnPoison);

        awaitOldest(listener, Health.Reason.DEAD_LETTERING);
        eventually(() -> assertThat(listener.health().toString()).contains(deadLetterTopic, "denied access"));
        throughout(Duration.ofSeconds(5), () -> assertThat(committed()).isLessThanOrEqualTo(0));
        cluster.createTopic(deadLetterTopic, 1);

        awaitCommitted(2);
        assertThat(deadLetters()).containsExactly("poison");
        eventually(() -> assertThat(listener.health().problem()).isEmpty());
    }
}
