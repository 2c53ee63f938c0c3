package dev.ackord.benchmarks;

import static dev.ackord.benchmarks.Entry.ackord;
import static dev.ackord.benchmarks.Entry.limit;
import static dev.ackord.benchmarks.Entry.peer;
import static dev.ackord.benchmarks.Target.cpu;
import static dev.ackord.benchmarks.Target.latency;
import static dev.ackord.benchmarks.Target.rate;
import static dev.ackord.benchmarks.Target.shareOfCeiling;
import static dev.ackord.benchmarks.WarmUp.FIFTH;
import static dev.ackord.benchmarks.WarmUp.HALF;
import static dev.ackord.benchmarks.WarmUp.TENTH;
import static dev.ackord.benchmarks.jobs.Shape.Distribution.ZIPF;
import static dev.ackord.listen.AckMode.BATCH;
import static dev.ackord.listen.AckMode.RECORD;
import static dev.ackord.listen.Ordering.KEY;
import static dev.ackord.listen.Ordering.PARTITION;

import dev.ackord.benchmarks.contenders.AckordListener;
import dev.ackord.benchmarks.contenders.AckordPublisher;
import dev.ackord.benchmarks.contenders.AckordTransformer;
import dev.ackord.benchmarks.contenders.BareProducer;
import dev.ackord.benchmarks.contenders.ParallelListener;
import dev.ackord.benchmarks.contenders.ParallelTransactions;
import dev.ackord.benchmarks.contenders.RawLoop;
import dev.ackord.benchmarks.contenders.RawTransactionLoop;
import dev.ackord.benchmarks.contenders.SpringListener;
import dev.ackord.benchmarks.contenders.SpringTransactions;
import dev.ackord.benchmarks.contenders.Streams;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Drain;
import dev.ackord.benchmarks.jobs.Job;
import dev.ackord.benchmarks.jobs.Sending;
import dev.ackord.benchmarks.jobs.Sink;
import dev.ackord.benchmarks.jobs.Trickle;
import dev.ackord.benchmarks.jobs.Work;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.kafka.listener.ContainerProperties.AckMode;

/** The workloads on Kafka alone, and what the other tables of workloads share. */
final class Workloads {
    static final int MANY_WORKERS = 1000;
    static final int CONSUMERS = 6;

    static final Duration SLOW_HANDLER = Duration.ofMillis(5);
    static final Job EMPTY = new Drain(Sink.handler());
    static final Job SLOW = new Drain(Sink.handler(), Work.sleeping(SLOW_HANDLER, MANY_WORKERS));
    static final Job COPY = new Drain(Sink.topic());
    static final Job PUBLISH = new Sending(Sink.topic());

    static final Entry ACKORD = ackord("", new AckordListener(BATCH, PARTITION, 1));
    static final Entry BY_KEY = ackord("by key", new AckordListener(BATCH, KEY, 16));
    static final Entry MANY = ackord("1,000 workers", new AckordListener(BATCH, KEY, MANY_WORKERS));
    static final Entry EACH_RECORD = ackord("6 workers", new AckordListener(RECORD, PARTITION, CONSUMERS));
    static final Entry TRANSFORMER = ackord("", new AckordTransformer(PARTITION, 1));
    static final Entry PUBLISHER = ackord("", new AckordPublisher());
    static final Entry SPRING = peer("Spring", new SpringListener(AckMode.BATCH, 1));
    static final Entry SPRING_3 = peer("Spring 3 consumers", new SpringListener(AckMode.BATCH, 3));
    static final Entry SPRING_6 = peer("Spring 6 consumers", new SpringListener(AckMode.BATCH, CONSUMERS));
    static final Entry SPRING_EACH_RECORD = peer("Spring 6 consumers", new SpringListener(AckMode.RECORD, CONSUMERS));
    static final Entry SPRING_TRANSACTIONS = peer("Spring", new SpringTransactions());
    static final Entry PARALLEL = parallel(new ParallelListener(MANY_WORKERS));
    static final Entry RAW = limit("Raw loop", new RawLoop());
    static final Entry PRODUCER = limit("KafkaProducer", new BareProducer());

    /** Ackord's workers are virtual threads from this release on. */
    private static final boolean VIRTUAL_THREADS = Runtime.version().feature() >= 24;

    private Workloads() {}

    /** The most important come first, in case the command is cut off. */
    static List<Workload> all() {
        return Stream.of(
                        onKafka(),
                        DatabaseWorkloads.main(),
                        BootWorkloads.all(),
                        Variants.jdk17(),
                        Variants.inputs(),
                        Variants.scale(),
                        Variants.networks(),
                        DatabaseWorkloads.variants())
                .flatMap(List::stream)
                .toList();
    }

    static Entry parallel(Contender contender) {
        return peer("Parallel Consumer", contender);
    }

    private static List<Workload> onKafka() {
        Entry eachRecordByKey = ackord("64 workers by key", new AckordListener(RECORD, KEY, 64));
        Entry more = ackord("2,000 workers", new AckordListener(BATCH, KEY, 2 * MANY_WORKERS));
        Entry manyTransformers = ackord("", new AckordTransformer(KEY, MANY_WORKERS));
        return List.of(
                new Workload(
                        "W1",
                        "empty handler, a commit for each poll",
                        EMPTY,
                        2_500_000,
                        rate(ACKORD, 0.9, RAW),
                        rate(ACKORD, 1, SPRING)),
                new Workload("W1-key", "W1 in order per key", EMPTY, 2_500_000, rate(BY_KEY, 5, PARALLEL))
                        .warmingUp(FIFTH),
                new Workload(
                                "W2",
                                "empty handler, a commit for each record",
                                EMPTY,
                                300_000,
                                rate(EACH_RECORD, 1, SPRING_EACH_RECORD),
                                rate(eachRecordByKey, 3, SPRING_EACH_RECORD))
                        .warmingUp(FIFTH),
                new Workload(
                                "W3",
                                "5 ms handler, order per key",
                                new Drain(Sink.handler(), Work.sleeping(SLOW_HANDLER, 2 * MANY_WORKERS)),
                                350_000,
                                VIRTUAL_THREADS
                                        ? new Target[] {rate(more, 3.5, PARALLEL), cpu(more, 0.25, PARALLEL)}
                                        : new Target[] {rate(MANY, 2, PARALLEL)})
                        .warmingUp(HALF),
                new Workload("W3z", "W3 with Zipf keys", SLOW, 2_000, shareOfCeiling(MANY, 0.9))
                        .also(parallel(new ParallelListener(64)))
                        .on(shape -> shape.with(ZIPF))
                        .warmingUp(TENTH),
                new Workload(
                                "W5",
                                "Kafka to Kafka exactly once, no work",
                                COPY,
                                800_000,
                                rate(TRANSFORMER, 0.9, limit("Raw loop", new RawTransactionLoop())))
                        .also(SPRING_TRANSACTIONS, peer("Kafka Streams", new Streams())),
                new Workload(
                                "W5s",
                                "W5 with 5 ms of work",
                                new Drain(Sink.topic(), Work.sleeping(SLOW_HANDLER, MANY_WORKERS)),
                                200_000,
                                rate(manyTransformers, 4, parallel(new ParallelTransactions(400))))
                        .warmingUp(HALF),
                new Workload(
                                "W7",
                                "latency at 1,000 records per second",
                                new Trickle(1000),
                                1000,
                                latency(ACKORD, 1.25, RAW))
                        .also(SPRING)
                        .warmingUp(HALF),
                new Workload("W8", "publishing", PUBLISH, 1_500_000, rate(PUBLISHER, 0.9, PRODUCER)).warmingUp(HALF));
    }
}
