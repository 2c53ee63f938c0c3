package dev.ackord.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class KafkaClusterTest {
    @Test
    void recordsOutliveTheirLeader() throws Exception {
        try (var cluster = KafkaCluster.builder().brokers(3).quickFailover().start();
                var producer =
                        new KafkaProducer<>(cluster.clientSettings(), new StringSerializer(), new StringSerializer())) {
            String topic = cluster.newTopic("orders", 1);
            var ledger = new Ledger();
            producer.send(new ProducerRecord<>(topic, "1"), ledger.sending("1", "key"))
                    .get();
            Broker first = cluster.leader(topic, 0);
            first.kill();
            assertThat(cluster.leader(topic, 0)).isNotEqualTo(first);
            producer.send(new ProducerRecord<>(topic, "2"), ledger.sending("2", "key"))
                    .get();
            first.start();
            cluster.awaitIsr(topic, 0, 3);

            cluster.read(topic).forEach(record -> ledger.arrived(record.value()));
            ledger.verdict().assertClean();
        }
    }
}
