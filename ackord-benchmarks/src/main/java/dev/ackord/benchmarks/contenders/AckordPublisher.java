package dev.ackord.benchmarks.contenders;

import dev.ackord.Ackord;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Outlet;
import dev.ackord.benchmarks.jobs.Pass;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Ackord's publisher. */
public record AckordPublisher() implements Contender {
    @Override
    public Outlet start(Pass pass) {
        Ackord ackord = Ackord.connect(pass.producerSettings());
        var publisher = ackord.publisher(new ByteArraySerializer(), new ByteArraySerializer());
        return new Outlet() {
            @Override
            public void send(ProducerRecord<byte[], byte[]> record) {
                var unused = publisher.send(record);
            }

            @Override
            public void flush() {
                publisher.flush();
            }

            @Override
            public void close() {
                ackord.close();
            }
        };
    }
}
