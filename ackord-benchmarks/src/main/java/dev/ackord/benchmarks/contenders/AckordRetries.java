package dev.ackord.benchmarks.contenders;

import dev.ackord.Ackord;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import dev.ackord.benchmarks.jobs.Work;
import java.time.Duration;

/** Ackord's listener, which retries with no back-off and then writes a dead letter to the pass's output. */
public record AckordRetries(AckordListener listener) implements Contender {
    @Override
    public AutoCloseable start(Pass pass) {
        Ackord ackord = Ackord.connect(pass.connection());
        listener.builder(ackord, pass)
                .attempts(Work.ATTEMPTS)
                .backOff(Duration.ZERO, Duration.ZERO)
                .deadLetterTopic(source -> pass.outputTopic())
                .start(record -> pass.handle(record.value()));
        return ackord;
    }
}
