package dev.ackord.benchmarks;

import static dev.ackord.benchmarks.Entry.ackord;
import static dev.ackord.benchmarks.Entry.peer;
import static dev.ackord.benchmarks.Servers.Layout.DISTANT;
import static dev.ackord.benchmarks.Servers.Layout.THREE_BROKERS;
import static dev.ackord.benchmarks.Target.rate;
import static dev.ackord.benchmarks.WarmUp.FIFTH;
import static dev.ackord.benchmarks.WarmUp.HALF;
import static dev.ackord.benchmarks.WarmUp.TENTH;
import static dev.ackord.benchmarks.Workloads.ACKORD;
import static dev.ackord.benchmarks.Workloads.BY_KEY;
import static dev.ackord.benchmarks.Workloads.CONSUMERS;
import static dev.ackord.benchmarks.Workloads.COPY;
import static dev.ackord.benchmarks.Workloads.EACH_RECORD;
import static dev.ackord.benchmarks.Workloads.EMPTY;
import static dev.ackord.benchmarks.Workloads.MANY;
import static dev.ackord.benchmarks.Workloads.MANY_WORKERS;
import static dev.ackord.benchmarks.Workloads.PARALLEL;
import static dev.ackord.benchmarks.Workloads.PRODUCER;
import static dev.ackord.benchmarks.Workloads.PUBLISH;
import static dev.ackord.benchmarks.Workloads.PUBLISHER;
import static dev.ackord.benchmarks.Workloads.RAW;
import static dev.ackord.benchmarks.Workloads.SLOW;
import static dev.ackord.benchmarks.Workloads.SLOW_HANDLER;
import static dev.ackord.benchmarks.Workloads.SPRING;
import static dev.ackord.benchmarks.Workloads.SPRING_3;
import static dev.ackord.benchmarks.Workloads.SPRING_6;
import static dev.ackord.benchmarks.Workloads.SPRING_EACH_RECORD;
import static dev.ackord.benchmarks.Workloads.SPRING_TRANSACTIONS;
import static dev.ackord.benchmarks.Workloads.TRANSFORMER;
import static dev.ackord.benchmarks.Workloads.parallel;
import static dev.ackord.benchmarks.jobs.Shape.Distribution.DISTINCT;
import static dev.ackord.benchmarks.jobs.Shape.Distribution.HOT_PARTITION;
import static dev.ackord.benchmarks.jobs.Shape.Distribution.NONE;
import static dev.ackord.benchmarks.jobs.Shape.Distribution.ZIPF;
import static dev.ackord.listen.AckMode.BATCH;
import static dev.ackord.listen.Ordering.KEY;
import static dev.ackord.listen.Ordering.PARTITION;
import static io.confluent.parallelconsumer.ParallelConsumerOptions.ProcessingOrder.UNORDERED;
import static java.time.Duration.ofMillis;

import dev.ackord.benchmarks.contenders.AckordInstances;
import dev.ackord.benchmarks.contenders.AckordListener;
import dev.ackord.benchmarks.contenders.AckordRetries;
import dev.ackord.benchmarks.contenders.ParallelListener;
import dev.ackord.benchmarks.contenders.SpringRetries;
import dev.ackord.benchmarks.jobs.Drain;
import dev.ackord.benchmarks.jobs.Flood;
import dev.ackord.benchmarks.jobs.Job;
import dev.ackord.benchmarks.jobs.Shape;
import dev.ackord.benchmarks.jobs.Sink;
import dev.ackord.benchmarks.jobs.Work;
import dev.ackord.listen.Ordering;
import java.util.List;
import java.util.function.UnaryOperator;

/** The main workloads under other conditions. Most set Ackord against the one best peer that gives the same guarantee. */
final class Variants {
    private static final AckordListener SIX_WORKERS = new AckordListener(BATCH, PARTITION, CONSUMERS);

    private Variants() {}

    static List<Workload> jdk17() {
        return List.of(
                new Workload("W1-jdk17", "W1 on JDK 17", EMPTY, 2_500_000, rate(ACKORD, 0.9, RAW))
                        .warmingUp(HALF)
                        .onJdk17(),
                new Workload("W3-jdk17", "W3 on JDK 17", SLOW, 200_000, rate(MANY, 2, PARALLEL))
                        .warmingUp(HALF)
                        .onJdk17(),
                DatabaseWorkloads.records("W4-jdk17", "W4 on JDK 17")
                        .warmingUp(FIFTH)
                        .onJdk17());
    }

    static List<Workload> inputs() {
        UnaryOperator<Shape> hotPartition = shape -> shape.withPartitions(200).with(HOT_PARTITION);
        Job longTail = new Drain(Sink.handler(), Work.longTail(ofMillis(1), ofMillis(100)));
        Job failing = new Drain(Sink.handlerOrDeadLetters(), Work.failing());
        Job blocked = new Drain(Sink.handler(), Work.blockedKey());
        Entry unordered = ackord("1,000 workers", new AckordListener(BATCH, Ordering.NONE, MANY_WORKERS));
        return List.of(
                sprint("W1-p1", "W1 with one partition", ACKORD, SPRING).on(shape -> shape.withPartitions(1)),
                sprint("W1-p200", "W1 with 200 partitions", ACKORD, SPRING_3).on(shape -> shape.withPartitions(200)),
                sprint("W1-50B", "W1 with values of 50 B", ACKORD, SPRING_3).on(shape -> shape.withValueBytes(50)),
                duel("W1-2KB", "W1 with values of 2 KB", EMPTY, 400_000, ACKORD, SPRING_3)
                        .on(shape -> shape.withValueBytes(2_000)),
                duel("W1-200KB", "W1 with values of 200 KB", EMPTY, 4_000, ACKORD, SPRING_3)
                        .on(shape -> shape.withValueBytes(200_000)),
                sprint("W1-one-key", "W1 by key, with one key", BY_KEY, SPRING).on(Shape::withOneKey),
                sprint("W1-zipf", "W1 by key, with Zipf keys", BY_KEY, SPRING_3).on(shape -> shape.with(ZIPF)),
                sprint("W1-hot", "W1 with one hot partition among 200", ACKORD, SPRING)
                        .on(hotPartition),
                duel("W3-hot", "W3 with one hot partition among 200", SLOW, 200_000, MANY, PARALLEL)
                        .on(hotPartition),
                duel("W3-distinct", "W3 with no key twice", SLOW, 200_000, MANY, PARALLEL)
                        .on(shape -> shape.with(DISTINCT)),
                duel(
                                "W3-no-keys",
                                "W3 with no keys and no order",
                                SLOW,
                                200_000,
                                unordered,
                                parallel(new ParallelListener(MANY_WORKERS, UNORDERED)))
                        .on(shape -> shape.with(NONE)),
                duel("W3-tail", "W3 with calls of 1 ms, and 1% of 100 ms", longTail, 400_000, MANY, PARALLEL),
                duel(
                        "W1-failing",
                        "W1 with 1% tried three times and dead-lettered",
                        failing,
                        1_000_000,
                        ackord("6 workers", new AckordRetries(SIX_WORKERS)),
                        peer("Spring 6 consumers", new SpringRetries(CONSUMERS))),
                duel("W1-blocked", "W1 by key, behind one blocked key", blocked, 1_000_000, BY_KEY, PARALLEL),
                duel("W1-flood", "W1 behind a live producer at full rate", new Flood(), 700_000, ACKORD, SPRING),
                sprint("W1-protocol", "W1 with group.protocol=consumer", ACKORD, SPRING_3)
                        .withConsumerSetting("group.protocol", "consumer"));
    }

    static List<Workload> scale() {
        Entry one = instances(1);
        return List.of(
                new Workload(
                                "scale-records",
                                "W1 by key on ten times the records, in a heap of 128 MiB",
                                EMPTY,
                                2_500_000,
                                rate(BY_KEY.timedOn(1, "10x"), 10 / 11.0, BY_KEY.timedOn(0.1, "1x")))
                        .warmingUp(HALF)
                        .inHeap("128m"),
                new Workload(
                                "scale-instances",
                                "W3 on 12 partitions, with 25 workers in each instance",
                                new Drain(Sink.handler(), Work.sleeping(SLOW_HANDLER, 100)),
                                20_000,
                                rate(instances(2), 1.8, one),
                                rate(instances(4), 3.6, one))
                        .on(shape -> shape.withPartitions(12))
                        .warmingUp(TENTH));
    }

    static List<Workload> networks() {
        return List.of(
                duel(
                                "W1-delay",
                                "W1 with 2 ms to the broker",
                                EMPTY,
                                1_000_000,
                                ackord("6 workers", SIX_WORKERS),
                                SPRING_6)
                        .on(DISTANT),
                duel("W2-delay", "W2 with 2 ms to the broker", EMPTY, 3_000, EACH_RECORD, SPRING_EACH_RECORD)
                        .on(DISTANT)
                        .warmingUp(TENTH),
                DatabaseWorkloads.unshared("W4-delay", "W4 with 2 ms to the broker and to the database")
                        .on(DISTANT)
                        .warmingUp(TENTH),
                duel("W8-replicated", "W8 on three brokers", PUBLISH, 400_000, PUBLISHER, PRODUCER)
                        .on(THREE_BROKERS),
                duel("W5-replicated", "W5 on three brokers", COPY, 400_000, TRANSFORMER, SPRING_TRANSACTIONS)
                        .on(THREE_BROKERS)
                        .warmingUp(HALF));
    }

    /** Ackord is to be at most 10% behind. */
    static Workload duel(String id, String title, Job job, int topRate, Entry ackord, Entry peer) {
        return new Workload(id, title, job, topRate, rate(ackord, 0.9, peer)).warmingUp(FIFTH);
    }

    /** With small values and an empty handler, only the contenders' own code is timed. */
    private static Workload sprint(String id, String title, Entry ackord, Entry peer) {
        return duel(id, title, EMPTY, 2_000_000, ackord, peer).warmingUp(HALF);
    }

    private static Entry instances(int count) {
        return ackord(
                count + (count == 1 ? " instance" : " instances"),
                new AckordInstances(new AckordListener(BATCH, KEY, 25), count));
    }
}
