package dev.ackord.benchmarks.contenders;

import dev.ackord.Ackord;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import dev.ackord.listen.AckMode;
import dev.ackord.listen.ListenerBuilder;
import dev.ackord.listen.Ordering;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Ackord with a record handler. All else is at its default. */
public record AckordListener(AckMode ackMode, Ordering ordering, int concurrency) implements Contender {
    @Override
    public AutoCloseable start(Pass pass) {
        Ackord ackord = Ackord.connect(pass.connection());
        builder(ackord, pass).start(record -> pass.handle(record.value()));
        return ackord;
    }

    ListenerBuilder<byte[], byte[]> builder(Ackord ackord, Pass pass) {
        var builder = ackord.listener(pass.group(), new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .topics(pass.topic())
                .ackMode(ackMode)
                .ordering(ordering)
                .concurrency(concurrency);
        pass.stage().site().consumerSettings().forEach(builder::setting);
        return builder;
    }
}
