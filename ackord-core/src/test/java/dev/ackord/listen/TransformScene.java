package dev.ackord.listen;

import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Verdict;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** A scene with an output topic, which the ledger judges as a {@code read_committed} reader sees it. */
abstract class TransformScene extends Scene {
    final String out = topic + "-out";

    TransformScene(KafkaCluster cluster) {
        super(cluster);
    }

    void createTopics(int partitions) {
        createTopic(partitions);
        cluster.createTopic(out, partitions);
    }

    static Listener transform(
            ListenerBuilder<String, String> listener, Transformer<String, String, String, String> transformer) {
        return listener.ordering(Ordering.KEY)
                .concurrency(8)
                .startTransform(new StringSerializer(), new StringSerializer(), transformer);
    }

    List<ProducerRecord<String, String>> copy(ConsumerRecord<String, String> record) {
        call(record);
        return List.of(new ProducerRecord<>(out, record.key(), record.value()));
    }

    List<String> outputs() {
        return cluster.read(out).stream().map(ConsumerRecord::value).toList();
    }

    Verdict verdictOnOutputs() {
        ledger.forgetArrivals();
        outputs().forEach(ledger::arrived);
        return ledger.verdict();
    }
}
