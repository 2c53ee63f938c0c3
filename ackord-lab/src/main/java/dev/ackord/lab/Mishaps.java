package dev.ackord.lab;

import dev.ackord.testkit.Broker;
import dev.ackord.testkit.Fault;
import dev.ackord.testkit.Faults;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Requests;
import java.util.function.Function;

/** The test kit's faults, told as part of a run's story. */
public final class Mishaps {
    private final Run run;
    private final KafkaCluster cluster;

    Mishaps(Run run) {
        this.run = run;
        this.cluster = run.cluster();
    }

    public Fault dropRequests(Requests requests) {
        return inject("The network drops " + requests + ".", faults -> faults.dropRequests(requests));
    }

    public Fault dropResponses(Requests requests) {
        return inject("The network drops the answers to " + requests + ".", faults -> faults.dropResponses(requests));
    }

    public Fault cutReplication(Broker leader) {
        return inject("Replication from " + leader + " is cut.", faults -> faults.cutReplication(leader));
    }

    public Fault inject(String sentence, Function<Faults, Fault> fault) {
        run.tell(Event.Kind.FAULT, sentence);
        return fault.apply(cluster.faults());
    }

    /** The network, for what is no part of the story, such as counting frames. */
    public Faults network() {
        return cluster.faults();
    }

    public void heal() {
        run.say("The network is whole again.");
        cluster.faults().healAll();
    }

    /** Also ends the network faults. Returns when the controller has noticed, and has chosen another leader if it can. */
    public void kill(Broker broker) {
        run.tell(Event.Kind.FAULT, "Broker " + broker.id() + " is killed.");
        broker.kill();
        cluster.faults().healAll();
        broker.awaitFenced();
    }

    public void wipeDisk(Broker broker) {
        run.tell(Event.Kind.FAULT, "Broker " + broker.id() + " loses its disk.");
        broker.wipeDisk();
    }

    /** Tells of a fault that lies in the application itself. */
    public void note(String sentence) {
        run.tell(Event.Kind.FAULT, sentence);
    }

    /** A topic with no replica to fail over to has to wait for its leader. */
    public void restoreIfOffline(Topic topic) {
        if (topic.isOffline()) {
            restore();
        }
    }

    /** Starts the killed brokers, and waits until all replicas are in sync. */
    public void restore() {
        cluster.brokers().stream()
                .filter(broker -> !broker.isRunning())
                .forEach(broker -> run.say("Broker " + broker.id() + " starts again."));
        cluster.restore();
    }
}
