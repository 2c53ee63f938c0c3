package dev.ackord.benchmarks.jobs;

import dev.ackord.testkit.database.DatabaseKind;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** A fresh group reads a filled topic. The clock runs from the first handler call until the last offsets are committed. */
@SuppressWarnings("try") // A running contender is only ever closed.
public final class Drain extends Throughput {
    private final Sink sink;
    private final Work work;

    /** A handler that does nothing but feed the sink. */
    public Drain(Sink sink) {
        this(sink, Work.none());
    }

    public Drain(Sink sink, Work work) {
        this.sink = sink;
        this.work = work;
    }

    @Override
    public Optional<DatabaseKind> database() {
        return sink.database();
    }

    @Override
    public void prepare(Stage stage) throws Exception {
        stage.backlog().fill(stage);
    }

    @Override
    public OptionalDouble ceiling(Stage stage) {
        return work.ceiling(Span.tail(stage.backlog().size(), stage.records()), stage.shape());
    }

    @Override
    double warmUp(Stage stage, Contender contender, Duration limit) throws Exception {
        Span span = Span.tail(stage.backlog().size(), stage.records());
        Meter meter = new Meter();
        Pass pass = passOver(span, stage, meter, new Tally(span, stage.shape()), limit);
        long calls = sink.calls(span, new Events(stage.shape()));
        try (var running = contender.start(pass)) {
            meter.await(calls, limit);
            return meter.rate();
        } finally {
            sink.discard(pass);
        }
    }

    @Override
    Measurement time(Stage stage, Contender contender, int records) throws Exception {
        Span span = Span.tail(stage.backlog().size(), records);
        Meter meter = new Meter();
        Tally tally = new Tally(span, stage.shape());
        Pass pass = passOver(span, stage, meter, tally, stage.measure().multipliedBy(2));
        long calls = sink.calls(span, new Events(stage.shape()));
        Offsets ends = Offsets.at(span.to(), pass);
        Measurement measurement;
        try (var running = contender.start(pass)) {
            WrongResult.unless(meter.await(calls, stage.patience()), "some events never reached the handler");
            ends.awaitCommit();
            measurement = meter.stop(span.size());
        }
        sink.verify(pass, span, tally);
        sink.discard(pass);
        return measurement;
    }

    private Pass passOver(Span span, Stage stage, Meter meter, Tally tally, Duration longestCall) throws Exception {
        Consumer<byte[]> task = work.on(span, new Events(stage.shape()), meter, longestCall);
        Pass pass = stage.pass(stage.backlog().topic(), value -> {
            meter.add(1);
            task.accept(value);
            tally.add(value);
        });
        Offsets.at(span.from(), pass).commit();
        sink.empty(pass);
        return pass;
    }
}
