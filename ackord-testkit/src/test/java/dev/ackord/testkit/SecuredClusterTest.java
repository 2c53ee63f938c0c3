package dev.ackord.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SecuredClusterTest {
    @AutoClose
    static final KafkaCluster cluster =
            KafkaCluster.builder().tlsAndSasl().authorizer().start();

    @Test
    void theUserWritesOnlyWhereItIsAllowed() throws Exception {
        String topic = cluster.newTopic("guarded", 1);
        assertThatThrownBy(() -> send(cluster.userSettings(), topic)).hasCauseInstanceOf(AuthorizationException.class);

        cluster.allowUser(ResourceType.TOPIC, topic, AclOperation.WRITE);
        send(cluster.userSettings(), topic);

        assertThat(cluster.read(topic)).hasSize(1);
    }

    @Test
    void aWrongPasswordIsRefused() {
        Map<String, Object> settings = cluster.clientSettings();
        settings.compute("sasl.jaas.config", (key, login) -> login.toString().replace("password=\"", "password=\"x"));

        assertThat(settings).containsEntry("security.protocol", "SASL_SSL");
        assertThatThrownBy(() -> send(settings, "any")).hasRootCauseInstanceOf(SaslAuthenticationException.class);
    }

    @Test
    void transactionsWorkOnOneBroker() {
        String topic = cluster.newTopic("transactions", 1);
        Map<String, Object> settings = cluster.clientSettings();
        settings.put("transactional.id", topic);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            var unused = producer.send(new ProducerRecord<>(topic, "aborted"));
            producer.flush();
            producer.abortTransaction();
            producer.beginTransaction();
            unused = producer.send(new ProducerRecord<>(topic, "committed"));
            producer.commitTransaction();
        }

        Wait.until("the commit marker", () -> !cluster.read(topic).isEmpty());
        assertThat(cluster.read(topic)).extracting(ConsumerRecord::value).containsExactly("committed");
    }

    private static void send(Map<String, Object> settings, String topic) throws Exception {
        settings.put("enable.idempotence", false);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>(topic, "value")).get();
        }
    }
}
