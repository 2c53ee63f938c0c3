package dev.ackord.benchmarks;

import static dev.ackord.benchmarks.Entry.ackord;
import static dev.ackord.benchmarks.Entry.limit;
import static dev.ackord.benchmarks.Entry.peer;
import static dev.ackord.benchmarks.Target.cpu;
import static dev.ackord.benchmarks.Target.latency;
import static dev.ackord.benchmarks.Target.rate;
import static dev.ackord.benchmarks.Target.shareOfCeiling;
import static dev.ackord.listen.Ordering.KEY;
import static dev.ackord.listen.Ordering.PARTITION;

import dev.ackord.benchmarks.contenders.AckordListener;
import dev.ackord.benchmarks.contenders.AckordTransformer;
import dev.ackord.benchmarks.contenders.ParallelListener;
import dev.ackord.benchmarks.contenders.ParallelTransactions;
import dev.ackord.benchmarks.contenders.RawLoop;
import dev.ackord.benchmarks.contenders.RawTransactionLoop;
import dev.ackord.benchmarks.contenders.SpringListener;
import dev.ackord.benchmarks.contenders.SpringTransactions;
import dev.ackord.benchmarks.contenders.Streams;
import dev.ackord.benchmarks.jobs.Drain;
import dev.ackord.benchmarks.jobs.Shape;
import dev.ackord.benchmarks.jobs.Sink;
import dev.ackord.benchmarks.jobs.Trickle;
import dev.ackord.listen.AckMode;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.kafka.listener.ContainerProperties;

/** Every workload. Ackord runs first in each, so that a broker which is still cold counts against it. */
final class Workloads {
    static final Duration SLOW_HANDLER = Duration.ofMillis(5);
    static final int MANY_WORKERS = 1000;
    static final int CONSUMERS = 6;
    private static final String PARALLEL_CONSUMER = "Parallel Consumer";

    /** Ackord's workers are virtual threads from this release on. */
    private static final boolean VIRTUAL_THREADS = Runtime.version().feature() >= 24;

    private Workloads() {}

    static List<Workload> all() {
        return Stream.of(
                        List.of(
                                emptyHandler(),
                                commitEachRecord(),
                                slowHandler(),
                                hotKey(),
                                copy(),
                                slowCopy(),
                                trickle()),
                        DatabaseWorkloads.all(),
                        BootWorkloads.all())
                .flatMap(List::stream)
                .toList();
    }

    private static Workload emptyHandler() {
        Entry ackord = ackord("", new AckordListener(AckMode.BATCH, PARTITION, 1));
        Entry byKey = ackord("by key", new AckordListener(AckMode.BATCH, KEY, 16));
        Entry spring = peer("Spring", new SpringListener(ContainerProperties.AckMode.BATCH, 1));
        Entry springs = peer("Spring 3 consumers", new SpringListener(ContainerProperties.AckMode.BATCH, 3));
        Entry parallel = peer(PARALLEL_CONSUMER, new ParallelListener(MANY_WORKERS));
        Entry raw = limit("Raw loop", new RawLoop());
        return new Workload(
                "W1",
                "empty handler, a commit for each poll",
                new Drain(Sink.handler()),
                2_000_000,
                List.of(ackord, byKey, spring, springs, parallel, raw),
                List.of(rate(ackord, 0.9, raw), rate(ackord, 1, spring), rate(byKey, 5, parallel)));
    }

    private static Workload commitEachRecord() {
        Entry few = ackord("6 workers", new AckordListener(AckMode.RECORD, PARTITION, CONSUMERS));
        Entry many = ackord("64 workers by key", new AckordListener(AckMode.RECORD, KEY, 64));
        Entry spring = peer("Spring 6 consumers", new SpringListener(ContainerProperties.AckMode.RECORD, CONSUMERS));
        return new Workload(
                "W2",
                "empty handler, a commit for each record",
                new Drain(Sink.handler()),
                300_000,
                List.of(few, many, spring),
                List.of(rate(few, 1, spring), rate(many, 3, spring)));
    }

    private static Workload slowHandler() {
        Entry ackord = ackord("2,000 workers", new AckordListener(AckMode.BATCH, KEY, 2 * MANY_WORKERS));
        Entry fewer = ackord("1,000 workers", new AckordListener(AckMode.BATCH, KEY, MANY_WORKERS));
        Entry parallel = peer(PARALLEL_CONSUMER, new ParallelListener(MANY_WORKERS));
        Entry spring = peer("Spring 6 consumers", new SpringListener(ContainerProperties.AckMode.BATCH, CONSUMERS));
        return new Workload(
                "W3",
                "5 ms handler, order per key",
                new Drain(Sink.handler(), SLOW_HANDLER, 2 * MANY_WORKERS),
                350_000,
                List.of(ackord, fewer, parallel, spring),
                VIRTUAL_THREADS
                        ? List.of(rate(ackord, 3.5, parallel), cpu(ackord, 0.25, parallel))
                        : List.of(rate(ackord, 2, parallel)));
    }

    private static Workload hotKey() {
        Entry ackord = ackord("", new AckordListener(AckMode.BATCH, KEY, MANY_WORKERS));
        Entry parallel = peer(PARALLEL_CONSUMER, new ParallelListener(64));
        return new Workload(
                        "W3z",
                        "5 ms handler, order per key, Zipf keys",
                        new Drain(Sink.handler(), SLOW_HANDLER, MANY_WORKERS),
                        2_000,
                        List.of(ackord, parallel),
                        List.of(shareOfCeiling(ackord, 0.9)))
                .on(Shape::withZipfKeys);
    }

    private static Workload copy() {
        Entry ackord = ackord("", new AckordTransformer(PARTITION, 1));
        Entry spring = peer("Spring", new SpringTransactions());
        Entry streams = peer("Kafka Streams", new Streams());
        Entry raw = limit("Raw loop", new RawTransactionLoop());
        return new Workload(
                "W5",
                "Kafka to Kafka exactly once, no work",
                new Drain(Sink.topic()),
                800_000,
                List.of(ackord, spring, streams, raw),
                List.of(rate(ackord, 0.9, raw)));
    }

    private static Workload slowCopy() {
        Entry ackord = ackord("", new AckordTransformer(KEY, MANY_WORKERS));
        Entry parallel = peer(PARALLEL_CONSUMER, new ParallelTransactions(400));
        return new Workload(
                "W5s",
                "Kafka to Kafka exactly once, 5 ms of work",
                new Drain(Sink.topic(), SLOW_HANDLER, MANY_WORKERS),
                200_000,
                List.of(ackord, parallel),
                List.of(rate(ackord, 4, parallel)));
    }

    private static Workload trickle() {
        Entry ackord = ackord("", new AckordListener(AckMode.BATCH, PARTITION, 1));
        Entry spring = peer("Spring", new SpringListener(ContainerProperties.AckMode.BATCH, 1));
        Entry parallel = peer(PARALLEL_CONSUMER, new ParallelListener(16));
        Entry raw = limit("Raw loop", new RawLoop());
        return new Workload(
                "W7",
                "latency at 1,000 records per second",
                new Trickle(1000),
                1000,
                List.of(ackord, spring, parallel, raw),
                List.of(latency(ackord, 1.25, raw)));
    }
}
