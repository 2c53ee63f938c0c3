package dev.ackord.benchmarks.contenders;

import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.ContainerProperties.AckMode;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.kafka.support.TopicPartitionOffset;

/** Spring's container with a plain record listener, which spares it the cost of {@code @KafkaListener}'s adapter. */
public record SpringListener(AckMode ackMode, int consumers) implements Contender {
    @Override
    public AutoCloseable start(Pass pass) {
        ContainerProperties properties =
                properties(pass, (MessageListener<byte[], byte[]>) record -> pass.handle(record.value()));
        properties.setAckMode(ackMode);
        return run(properties, pass.consumerSettings(), consumers);
    }

    /** Partitions are assigned by hand, so that no rebalance among the consumers falls into the measured time. */
    static ContainerProperties properties(Pass pass, Object listener) {
        ContainerProperties properties = new ContainerProperties(IntStream.range(0, pass.partitions())
                .mapToObj(partition -> new TopicPartitionOffset(pass.topic(), partition))
                .toArray(TopicPartitionOffset[]::new));
        properties.setMessageListener(listener);
        // Only so that a pass which is cut short stops at once.
        properties.setStopImmediate(true);
        return properties;
    }

    static AutoCloseable run(ContainerProperties properties, Map<String, Object> settings, int consumers) {
        var container = container(properties, settings, consumers);
        container.start();
        return container::stop;
    }

    static ConcurrentMessageListenerContainer<byte[], byte[]> container(
            ContainerProperties properties, Map<String, Object> settings, int consumers) {
        var factory =
                new DefaultKafkaConsumerFactory<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        var container = new ConcurrentMessageListenerContainer<>(factory, properties);
        container.setConcurrency(consumers);
        return container;
    }
}
