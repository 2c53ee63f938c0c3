package dev.ackord.testkit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ackord.testkit.Broker;
import dev.ackord.testkit.Fault;
import dev.ackord.testkit.Faults;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Ledger;
import dev.ackord.testkit.Requests;
import dev.ackord.testkit.Verdict;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.CorruptRecordException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

@WithKafka(brokers = 3, quickFailover = true)
class FaultsTest {
    private final KafkaCluster cluster;
    private final Faults faults;
    private final Ledger ledger;
    private final String topic;

    FaultsTest(KafkaCluster cluster, Faults faults, Ledger ledger) {
        this.cluster = cluster;
        this.faults = faults;
        this.ledger = ledger;
        this.topic = cluster.newTopic("faults", 1);
    }

    @Test
    void aSwallowedResponseMakesAProducerWithoutIdempotenceRepeat(Ledger sameLedger) throws Exception {
        try (var producer = producer(Map.of("enable.idempotence", false))) {
            Fault fault = faults.swallowNextResponse(Requests.produce());
            send(producer, "1").get();
            assertThat(fault.hits()).isOne();
        }
        assertThat(verdict().repeatedIds()).containsExactly("1");
        assertThat(sameLedger).isSameAs(ledger);
    }

    @Test
    void droppedRequestsHitOnlyTheNamedClient() throws Exception {
        try (var unlucky = producer(Map.of("acks", "0", "client.id", "unlucky"));
                var other = producer(Map.of());
                Fault fault = faults.dropRequests(Requests.produce().from("unlucky"))) {
            send(unlucky, "dropped").get();
            fault.awaitHit();
            send(other, "kept").get();
        }
        assertThat(verdict().lostIds()).containsExactly("dropped");
    }

    @Test
    void aSendWhoseResponseIsDroppedIsUnknownAndWritten() {
        var producer = producer(Map.of());
        Fault fault = faults.dropResponses(Requests.produce());
        Future<?> send = send(producer, "1");
        fault.awaitHit();
        assertThat(send).isNotDone();
        producer.close(Duration.ZERO);

        Verdict verdict = verdict();
        assertThat(verdict.unknown()).isOne();
        assertThat(verdict.unacknowledgedArrivalIds()).containsExactly("1");
    }

    @Test
    void aDelayedRequestArrivesWhenTheFaultIsHealed() throws Exception {
        try (var producer = producer(Map.of())) {
            Fault fault = faults.delay(Requests.produce(), Duration.ofHours(1));
            Future<?> send = send(producer, "1");
            fault.awaitHit();
            assertThat(cluster.read(topic)).isEmpty();
            fault.heal();
            send.get();
        }
        verdict().assertClean();
    }

    @Test
    void theBrokerRejectsACorruptedBatch() {
        try (var producer = producer(Map.of("retries", 0))) {
            faults.corruptNextProduce();
            assertThatThrownBy(send(producer, "1")::get).hasCauseInstanceOf(CorruptRecordException.class);
        }
    }

    @Test
    void unreplicatedRecordsDieWithTheirLeaderAndReplicatedOnesOutliveItsDisk() throws Exception {
        Broker leader = cluster.leader(topic, 0);
        try (var careful = producer(Map.of());
                var hasty = producer(Map.of("acks", "1"))) {
            send(careful, "replicated").get();
            faults.cutReplication(leader);
            send(hasty, "unreplicated").get();
        }
        leader.kill();
        leader.wipeDisk();
        assertThat(cluster.leader(topic, 0)).isNotEqualTo(leader);
        cluster.restore();

        assertThat(cluster.partition(topic, 0).isr()).containsExactly(1, 2, 3);
        assertThat(verdict().lostIds()).containsExactly("unreplicated");
    }

    @Test
    void aFrozenBrokerLeavesTheIsrAndComesBack() {
        Broker broker = cluster.broker(2);
        assertThatThrownBy(broker::wipeDisk).hasMessageContaining("Kill it");
        broker.freeze();
        assertThat(cluster.awaitIsr(topic, 0, 2).isr()).containsExactly(1, 3);
        broker.thaw();
        cluster.awaitIsr(topic, 0, 3);
    }

    private KafkaProducer<String, String> producer(Map<String, Object> own) {
        Map<String, Object> settings = cluster.clientSettings();
        settings.putAll(own);
        return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    }

    private Future<?> send(KafkaProducer<String, String> producer, String id) {
        return producer.send(new ProducerRecord<>(topic, id), ledger.sending(id, "key"));
    }

    private Verdict verdict() {
        cluster.read(topic).forEach(record -> ledger.arrived(record.value()));
        return ledger.verdict();
    }
}
