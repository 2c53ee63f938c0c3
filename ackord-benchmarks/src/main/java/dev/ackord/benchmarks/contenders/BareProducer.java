package dev.ackord.benchmarks.contenders;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.EventIds;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Outlet;
import dev.ackord.benchmarks.jobs.Pass;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A {@code KafkaProducer} that sends the same header as the publisher does, and never looks for a failure. */
public record BareProducer() implements Contender {
    @Override
    public Outlet start(Pass pass) {
        var producer = Clients.producer(pass.producerSettings());
        return new Outlet() {
            @Override
            public void send(ProducerRecord<byte[], byte[]> record) {
                record.headers().add(EventIds.HEADER, EventIds.fresh().getBytes(UTF_8));
                var unused = producer.send(record);
            }

            @Override
            public void flush() {
                producer.flush();
            }

            @Override
            public void close() {
                producer.close();
            }
        };
    }
}
