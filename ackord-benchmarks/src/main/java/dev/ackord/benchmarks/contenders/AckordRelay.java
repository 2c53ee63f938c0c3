package dev.ackord.benchmarks.contenders;

import dev.ackord.Ackord;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import dev.ackord.outbox.Relay;

/** Ackord's outbox relay, at its defaults. */
public record AckordRelay() implements Contender {
    @Override
    public AutoCloseable start(Pass pass) {
        Ackord ackord = Ackord.connect(pass.connection());
        Relay.start(ackord, pass.stage().dataSource());
        return ackord;
    }
}
