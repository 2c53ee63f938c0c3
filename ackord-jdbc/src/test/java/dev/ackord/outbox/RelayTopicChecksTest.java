package dev.ackord.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.Ackord;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.database.DatabaseKind;
import java.util.List;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RelayTopicChecksTest extends OutboxFixture {
    RelayTopicChecksTest() {
        super(DatabaseKind.H2, KafkaCluster.builder().brokers(3).authorizer().start());
    }

    @AfterAll
    void stopCluster() {
        kafka.close();
    }

    @Test
    void holdsTheRowsOfATopicWithOneReplicaUnlessToldOtherwise() throws Exception {
        topic = KafkaCluster.uniqueName("weak");
        kafka.createTopic(new NewTopic(topic, 1, (short) 1));
        commit(List.of(record("k", "v")));
        try (Relay relay = Relay.start(ackord, database.pool())) {
            await().until(() -> relay.problem()
                    .filter(problem -> problem.contains("one replica"))
                    .isPresent());
        }
        assertThat(backlog().depth()).isEqualTo(1);
        Relay.builder(ackord, database.pool()).acceptingAnyTopic().start();
        assertThat(publishedValues(1)).containsExactly("v");
    }

    @Test
    void treatsDeniedAccessAsAnOutageOfThatTopicAlone() throws Exception {
        String open = kafka.newTopic("open", 1);
        kafka.allowUser(ResourceType.TRANSACTIONAL_ID, "*", AclOperation.WRITE);
        kafka.allowUser(ResourceType.TOPIC, open, AclOperation.WRITE);
        kafka.allowUser(ResourceType.TOPIC, topic, AclOperation.DESCRIBE);
        commit(List.of(
                new ProducerRecord<>(open, "k", "1"), record("k", "waits"), new ProducerRecord<>(open, "k", "2")));
        try (Ackord user = Ackord.connect(kafka.userSettings())) {
            Relay relay = Relay.start(user, database.pool());
            awaitDepth(1);
            await().until(() -> relay.problem()
                    .filter(problem -> problem.contains("denied"))
                    .isPresent());
            assertThat(backlog().setAside(1)).isEmpty();
            kafka.allowUser(ResourceType.TOPIC, topic, AclOperation.WRITE);
            assertThat(publishedValues(1)).containsExactly("waits");
        }
    }
}
