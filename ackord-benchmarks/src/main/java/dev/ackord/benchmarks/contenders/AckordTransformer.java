package dev.ackord.benchmarks.contenders;

import dev.ackord.Ackord;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import dev.ackord.listen.AckMode;
import dev.ackord.listen.Ordering;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Ackord from Kafka to Kafka. It stamps the event ids itself. */
public record AckordTransformer(Ordering ordering, int concurrency) implements Contender {
    @Override
    public AutoCloseable start(Pass pass) {
        Ackord ackord = Ackord.connect(pass.producerSettings());
        String output = pass.outputTopic();
        new AckordListener(AckMode.TIME, ordering, concurrency)
                .builder(ackord, pass)
                .ackTime(Copy.COMMIT_INTERVAL)
                .startTransform(new ByteArraySerializer(), new ByteArraySerializer(), record -> {
                    pass.handle(record.value());
                    return List.of(new ProducerRecord<>(output, record.key(), record.value()));
                });
        return ackord;
    }
}
