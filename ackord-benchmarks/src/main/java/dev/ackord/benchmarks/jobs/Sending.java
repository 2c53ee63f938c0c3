package dev.ackord.benchmarks.jobs;

import dev.ackord.testkit.database.DatabaseKind;
import java.time.Duration;
import java.util.Optional;

/** One thread hands events to an {@link Outlet}. The clock runs from the second until the last is durable. */
public final class Sending extends Throughput {
    private static final int SENDS_BETWEEN_CLOCK_READS = 100;

    private final Sink sink;

    public Sending(Sink sink) {
        this.sink = sink;
    }

    @Override
    public Optional<DatabaseKind> database() {
        return sink.database();
    }

    @Override
    double warmUp(Stage stage, Contender contender, Duration limit) throws Exception {
        Pass pass = stage.pass("", value -> {});
        double rate = send(pass, contender, stage.records(), limit).score();
        sink.discard(pass);
        return rate;
    }

    @Override
    Measurement time(Stage stage, Contender contender, int records) throws Exception {
        Span span = new Span(0, Math.max(2, records));
        Pass pass = stage.pass("", value -> {});
        Measurement measurement = send(pass, contender, span.to(), stage.patience());
        sink.verify(pass, span, new Tally(span, stage.shape()));
        sink.discard(pass);
        return measurement;
    }

    private Measurement send(Pass pass, Contender contender, int records, Duration limit) throws Exception {
        Events events = new Events(pass.stage().shape());
        String topic = pass.outputTopic();
        sink.empty(pass);
        try (Outlet outlet = (Outlet) contender.start(pass)) {
            // The first one connects.
            outlet.send(events.withoutId(topic, 0));
            outlet.flush();
            Meter meter = new Meter();
            meter.start();
            int index = 1;
            while (index < records && (index % SENDS_BETWEEN_CLOCK_READS != 0 || !meter.isPast(limit))) {
                outlet.send(events.withoutId(topic, index++));
            }
            outlet.flush();
            return meter.stop(index - 1);
        }
    }
}
