package dev.ackord.lab.scenarios;

import dev.ackord.lab.Scenario;
import java.util.List;
import java.util.Optional;

/** Every scenario of the lab. */
public final class Scenarios {
    /** First what befalls a write, and then what befalls a read. */
    public static final List<Scenario> ALL = List.of(
            new LeaderFailover(),
            new AcksZero(),
            new AcksOne(),
            new MinIsrOne(),
            new NotEnoughReplicas(),
            new SingleReplica(),
            new UncleanElection(),
            new LostAck(),
            new ProducerRestart(),
            new InFlightReorder(),
            new DeliveryTimeout(),
            new AutoCommit(),
            new CommitFirst(),
            new AckModes(),
            new LostCommit(),
            new SlowHandler(),
            new HeartbeatLoss(),
            new NewGroupId(),
            new WorkerCommitOrder(),
            new PoisonPill(),
            new AbortedTransaction(),
            new UnkeyedOrder(),
            new PartitionGrowth(),
            new IdleConsumer());

    private Scenarios() {}

    public static Optional<Scenario> named(String name) {
        return ALL.stream().filter(scenario -> scenario.name().equals(name)).findFirst();
    }
}
