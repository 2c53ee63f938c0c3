package dev.ackord.benchmarks.contenders;

import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import dev.ackord.benchmarks.jobs.Work;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.util.backoff.FixedBackOff;

/** Spring's container, which retries with no back-off and then writes a dead letter to the pass's output. */
public record SpringRetries(int consumers) implements Contender {
    @Override
    public AutoCloseable start(Pass pass) {
        Map<String, Object> settings = pass.connection();
        // The consumer's thread waits for each letter.
        settings.put("linger.ms", 0);
        var producers =
                new DefaultKafkaProducerFactory<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        var letters = new DeadLetterPublishingRecoverer(
                new KafkaTemplate<>(producers),
                (record, failure) -> new TopicPartition(pass.outputTopic(), record.partition()));
        var errors = new DefaultErrorHandler(letters, new FixedBackOff(0, Work.ATTEMPTS - 1));
        // By default it fetches the rest of the poll again after each failure.
        errors.setSeekAfterError(false);
        MessageListener<byte[], byte[]> listener = record -> pass.handle(record.value());
        var properties = SpringListener.properties(pass, listener);
        // Each failure is followed by one paused poll, which by default takes 100 ms.
        properties.setPollTimeoutWhilePaused(Duration.ZERO);
        var container = SpringListener.container(properties, pass.consumerSettings(), consumers);
        container.setCommonErrorHandler(errors);
        container.start();
        return () -> {
            container.stop();
            producers.destroy();
        };
    }
}
