package dev.ackord.benchmarks;

import static dev.ackord.benchmarks.Entry.ackord;
import static dev.ackord.benchmarks.Entry.peer;
import static dev.ackord.benchmarks.Target.rate;
import static dev.ackord.benchmarks.WarmUp.FIFTH;
import static dev.ackord.benchmarks.WarmUp.HALF;
import static dev.ackord.benchmarks.Workloads.CONSUMERS;
import static dev.ackord.benchmarks.Workloads.MANY_WORKERS;
import static dev.ackord.benchmarks.contenders.BootApplication.onAckord;
import static dev.ackord.benchmarks.contenders.BootApplication.onSpring;
import static dev.ackord.benchmarks.contenders.BootListener.plain;
import static org.springframework.kafka.listener.ContainerProperties.AckMode.BATCH;
import static org.springframework.kafka.listener.ContainerProperties.AckMode.RECORD;

import dev.ackord.benchmarks.contenders.BootListener;
import dev.ackord.benchmarks.jobs.Balances;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Drain;
import dev.ackord.benchmarks.jobs.Job;
import dev.ackord.testkit.database.DatabaseKind;
import java.util.List;

/** W1 to W4 through {@code @KafkaListener}. The baseline is the same method on Spring's own container. */
final class BootWorkloads {
    private BootWorkloads() {}

    static List<Workload> all() {
        Balances balances = new Balances(DatabaseKind.POSTGRESQL);
        return List.of(
                pair(
                                "W1",
                                Workloads.EMPTY,
                                2_500_000,
                                1,
                                onAckord(plain(), BATCH, "partition", 1),
                                onSpring(plain(), BATCH, 1))
                        .warmingUp(HALF),
                pair(
                                "W2",
                                Workloads.EMPTY,
                                300_000,
                                3,
                                onAckord(plain(), RECORD, "key", 64),
                                onSpring(plain(), RECORD, CONSUMERS))
                        .warmingUp(FIFTH),
                pair(
                                "W3",
                                Workloads.SLOW,
                                200_000,
                                1,
                                onAckord(plain(), BATCH, "key", MANY_WORKERS),
                                onSpring(plain(), BATCH, CONSUMERS))
                        .warmingUp(FIFTH),
                pair(
                                "W4",
                                new Drain(balances),
                                80_000,
                                6,
                                onAckord(BootListener.withInbox(balances), BATCH, "partition", CONSUMERS),
                                onSpring(BootListener.withOwnClaim(balances), BATCH, CONSUMERS))
                        .warmingUp(HALF));
    }

    private static Workload pair(
            String like, Job job, int topRate, double target, Contender onAckord, Contender onSpring) {
        Entry ackord = ackord("", onAckord);
        Entry spring = peer("Spring", onSpring);
        return new Workload(
                like + "-boot", like + " through @KafkaListener", job, topRate, rate(ackord, target, spring));
    }
}
