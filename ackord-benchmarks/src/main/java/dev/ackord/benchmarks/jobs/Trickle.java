package dev.ackord.benchmarks.jobs;

import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Events arrive at a steady rate. The score is the median time from {@code send} to the handler. */
@SuppressWarnings("try") // A running contender is only ever closed.
public record Trickle(int perSecond) implements Job {
    /** The JIT compiler goes by calls, and a trickle makes too few, so the warm-up sends faster. */
    private static final int WARM_UP_FACTOR = 5;

    @Override
    public boolean scoresLatency() {
        return true;
    }

    @Override
    public Measurement measure(Stage stage, Contender contender) throws Exception {
        Span warmUp = new Span(1, 1 + count(stage.warmUp(), perSecond * WARM_UP_FACTOR));
        Span measured = new Span(warmUp.to(), warmUp.to() + count(stage.measure(), perSecond));
        long[] sentAt = new long[measured.to()];
        long[] handledAt = new long[measured.to()];
        Tally tally = new Tally(new Span(0, measured.to()), stage.shape());
        Meter all = new Meter();
        Meter meter = new Meter();
        Pass pass = stage.pass("trickle-" + UUID.randomUUID(), value -> {
            handledAt[Events.indexOf(value)] = System.nanoTime();
            tally.add(value);
            all.add(1);
        });
        Topics.create(stage, pass.topic());
        Map<String, Object> settings = pass.connection();
        settings.put("linger.ms", 0);
        Measurement cost;
        try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
                var running = contender.start(pass)) {
            // One event first, to learn when the contender has joined its group.
            send(producer, pass, new Span(0, 1), perSecond, sentAt);
            all.await(1, stage.patience());
            send(producer, pass, warmUp, perSecond * WARM_UP_FACTOR, sentAt);
            meter.start();
            send(producer, pass, measured, perSecond, sentAt);
            all.await(measured.to(), stage.warmUp().plus(stage.patience()));
            cost = meter.stop(measured.size());
        }
        tally.verify();
        Topics.delete(stage, pass.topic());
        double[] micros = measured.indexes()
                .mapToDouble(index -> (handledAt[index] - sentAt[index]) / 1e3)
                .toArray();
        return new Measurement(Spread.of(micros).median(), cost.cpuMicros(), cost.heapMegabytes());
    }

    private static int count(Duration time, int perSecond) {
        return (int) Math.max(1, time.toMillis() * perSecond / 1000);
    }

    // A failed send shows as a lost event.
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void send(Producer<byte[], byte[]> producer, Pass pass, Span span, int perSecond, long[] sentAt) {
        Events events = new Events(pass.stage().shape());
        long start = System.nanoTime();
        for (int index = span.from(); index < span.to(); index++) {
            var record = events.record(pass.topic(), index);
            LockSupport.parkNanos(start + (index - span.from()) * 1_000_000_000L / perSecond - System.nanoTime());
            sentAt[index] = System.nanoTime();
            producer.send(record);
        }
    }
}
