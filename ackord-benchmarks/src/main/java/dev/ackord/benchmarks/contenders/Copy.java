package dev.ackord.benchmarks.contenders;

import dev.ackord.EventIds;
import dev.ackord.benchmarks.jobs.Pass;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The peers' work from Kafka to Kafka. Each output carries its input's event id, the cheapest stable id there is. */
record Copy(Pass pass, String topic) {
    /** The default of Kafka Streams, and so of every contender that commits by time. */
    static final Duration COMMIT_INTERVAL = Duration.ofMillis(100);

    Copy(Pass pass) {
        this(pass, pass.outputTopic());
    }

    ProducerRecord<byte[], byte[]> of(ConsumerRecord<byte[], byte[]> input) {
        pass.handle(input.value());
        var output = new ProducerRecord<>(topic, input.key(), input.value());
        output.headers().add(input.headers().lastHeader(EventIds.HEADER));
        return output;
    }
}
