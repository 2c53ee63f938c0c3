package dev.ackord.benchmarks.jobs;

import java.time.Duration;
import java.util.UUID;

/** A producer in the contender's JVM sends at full rate. The clock runs from its first send to the last commit. */
@SuppressWarnings("try") // A running contender is only ever closed.
public final class Flood extends Throughput {
    @Override
    double warmUp(Stage stage, Contender contender, Duration limit) throws Exception {
        return time(stage, contender, stage.records() / 3).score();
    }

    @Override
    Measurement time(Stage stage, Contender contender, int records) throws Exception {
        Span flood = new Span(1, 1 + Math.max(1, records));
        Tally tally = new Tally(new Span(0, flood.to()), stage.shape());
        Meter calls = new Meter();
        Meter meter = new Meter();
        Pass pass = stage.pass("flood-" + UUID.randomUUID(), value -> {
            tally.add(value);
            calls.add(1);
        });
        Topics.create(stage, pass.topic());
        Offsets.at(0, pass).commit();
        Offsets ends = Offsets.at(flood.to(), pass);
        Measurement measurement;
        try (Feeder feeder = new Feeder(stage, pass.topic());
                var running = contender.start(pass)) {
            // One event first, to learn when the contender has joined its group.
            feeder.send(new Span(0, 1));
            calls.await(1, stage.patience());
            meter.start();
            feeder.send(flood);
            calls.await(flood.to(), stage.patience());
            ends.awaitCommit();
            measurement = meter.stop(flood.size());
        }
        tally.verify();
        Topics.delete(stage, pass.topic());
        return measurement;
    }
}
