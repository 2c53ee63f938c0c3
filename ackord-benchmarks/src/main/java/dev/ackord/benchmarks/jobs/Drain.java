package dev.ackord.benchmarks.jobs;

import static java.util.Objects.requireNonNull;

import dev.ackord.testkit.database.DatabaseKind;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** A fresh group reads a filled topic. The clock runs from the first handler call until the last offsets are committed. */
@SuppressWarnings("try") // A running contender is only ever closed.
public final class Drain extends Throughput {
    private final Sink sink;
    private final Duration work;
    private final int workers;

    /** A handler that does nothing but feed the sink. */
    public Drain(Sink sink) {
        this(sink, Duration.ZERO, 0);
    }

    /** A handler that first sleeps for {@code work}. Its ceiling is that of {@code workers} who keep order per key. */
    public Drain(Sink sink, Duration work, int workers) {
        this.sink = sink;
        this.work = work;
        this.workers = workers;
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
        if (work.isZero()) {
            return OptionalDouble.empty();
        }
        Events events = new Events(stage.shape());
        Span span = Span.tail(stage.backlog().size(), stage.records());
        int[] eventsOfKey = new int[stage.shape().keys()];
        span.indexes().forEach(index -> eventsOfKey[events.key(index)]++);
        double callsInARow = Math.max(Arrays.stream(eventsOfKey).max().orElseThrow(), span.size() / (double) workers);
        return OptionalDouble.of(span.size() * 1e9 / (callsInARow * work.toNanos()));
    }

    @Override
    double warmUp(Stage stage, Contender contender, Duration limit) throws Exception {
        Span span = Span.tail(stage.backlog().size(), stage.records());
        Meter meter = new Meter();
        Pass pass = passOver(span, stage, meter, new Tally(span, stage.shape().keys()));
        sink.empty(pass);
        try (var running = contender.start(pass)) {
            meter.await(sink.calls(span, new Events(stage.shape())), limit);
            return meter.rate();
        } finally {
            sink.discard(pass);
        }
    }

    @Override
    Measurement time(Stage stage, Contender contender, int records) throws Exception {
        Span span = Span.tail(stage.backlog().size(), records);
        Meter meter = new Meter();
        Tally tally = new Tally(span, stage.shape().keys());
        Pass pass = passOver(span, stage, meter, tally);
        sink.empty(pass);
        long calls = sink.calls(span, new Events(stage.shape()));
        var ends = stage.backlog().offsetsAt(span.to());
        Measurement measurement;
        try (var running = contender.start(pass)) {
            WrongResult.unless(meter.await(calls, stage.patience()), "some events never reached the handler");
            Await.until("the last offsets are committed", stage.patience(), () -> hasCommitted(pass, ends));
            measurement = meter.stop(span.size());
        }
        sink.verify(pass, span, tally);
        sink.discard(pass);
        return measurement;
    }

    private Pass passOver(Span span, Stage stage, Meter meter, Tally tally)
            throws InterruptedException, ExecutionException {
        long workMillis = work.toMillis();
        Pass pass = stage.pass(stage.backlog().topic(), value -> {
            meter.add(1);
            if (workMillis > 0) {
                Await.sleep(workMillis);
            }
            tally.add(value);
        });
        var starts = stage.backlog().offsetsAt(span.from());
        stage.admin().alterConsumerGroupOffsets(pass.group(), starts).all().get();
        return pass;
    }

    private static boolean hasCommitted(Pass pass, Map<TopicPartition, OffsetAndMetadata> ends)
            throws InterruptedException, ExecutionException {
        var committed = pass.stage()
                .admin()
                .listConsumerGroupOffsets(pass.group())
                .partitionsToOffsetAndMetadata()
                .get();
        return committed.entrySet().stream()
                .allMatch(entry -> entry.getValue().offset()
                        == requireNonNull(ends.get(entry.getKey())).offset());
    }
}
