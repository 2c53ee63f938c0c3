package dev.ackord.testkit.junit;

import dev.ackord.testkit.Fault;
import dev.ackord.testkit.Faults;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Ledger;
import dev.ackord.testkit.Requests;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

// docs:start with-kafka
@WithKafka(brokers = 3, quickFailover = true)
class LostAcknowledgementTest {
    @Test
    void aRetryDoesNotDuplicate(KafkaCluster cluster, Faults faults, Ledger ledger) throws Exception {
        String topic = cluster.newTopic("orders", 1);
        Fault lostAck = faults.swallowNextResponse(Requests.produce());

        var text = new StringSerializer();
        try (var producer = new KafkaProducer<>(cluster.clientSettings(), text, text)) {
            var record = new ProducerRecord<>(topic, "order-7", "event-1");
            producer.send(record, ledger.sending("event-1", "order-7")).get();
        }
        lostAck.awaitHit();

        cluster.read(topic).forEach(record -> ledger.arrived(record.value()));
        ledger.verdict().assertClean();
    }
}
// docs:end
