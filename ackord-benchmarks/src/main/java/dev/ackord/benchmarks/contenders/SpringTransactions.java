package dev.ackord.benchmarks.contenders;

import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import java.util.Map;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.BatchMessageListener;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.transaction.KafkaTransactionManager;

/** Spring from Kafka to Kafka: a batch listener, with one transaction for each poll. */
public record SpringTransactions() implements Contender {
    /** Spring commits after every poll, so large polls stand in for the others' commit interval. */
    private static final int RECORDS_PER_POLL = 50_000;

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
    public AutoCloseable start(Pass pass) {
        var producers = new DefaultKafkaProducerFactory<>(
                pass.producerSettings(), new ByteArraySerializer(), new ByteArraySerializer());
        producers.setTransactionIdPrefix(pass.group());
        var template = new KafkaTemplate<>(producers);
        Copy copy = new Copy(pass);
        BatchMessageListener<byte[], byte[]> listener =
                records -> records.forEach(record -> template.send(copy.of(record)));
        ContainerProperties properties = SpringListener.properties(pass, listener);
        properties.setKafkaAwareTransactionManager(new KafkaTransactionManager<>(producers));
        Map<String, Object> settings = pass.consumerSettings();
        settings.put("max.poll.records", RECORDS_PER_POLL);
        settings.put("max.partition.fetch.bytes", 4 << 20);
        AutoCloseable container = SpringListener.run(properties, settings, 1);
        return () -> {
            container.close();
            producers.destroy();
        };
    }
}
