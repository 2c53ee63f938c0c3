package dev.ackord.testkit;

import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;

/** One broker of a {@link KafkaCluster}. Its address and its disk stay the same through restarts. */
public final class Broker {
    private final int id;
    private final Node node;
    private final String address;
    private final ReservedPort observerPort;
    private final Views views;

    Broker(int id, Node node, String address, ReservedPort observerPort, Views views) {
        this.id = id;
        this.node = node;
        this.address = address;
        this.observerPort = observerPort;
        this.views = views;
    }

    /** Brokers are numbered from 1. */
    public int id() {
        return id;
    }

    /** Where clients reach this broker, as {@code host:port}. */
    public String address() {
        return address;
    }

    /** Sends SIGKILL. The controller notices only when the broker's session times out. */
    public void kill() {
        node.kill();
    }

    /** Starts a killed broker, and waits until the cluster lists it. Its replicas may still have to catch up. */
    public void start() {
        node.launch();
        awaitListed();
    }

    /** Stops the process with SIGSTOP. Its connections stay open, and nothing answers on them. */
    public void freeze() {
        node.running().freeze();
    }

    public void thaw() {
        node.running().thaw();
    }

    /** Deletes every record that a killed broker holds. */
    public void wipeDisk() {
        node.wipeDisk();
    }

    /** Whether the process exists, frozen or not. */
    public boolean isRunning() {
        return node.isAlive();
    }

    /** Waits until the controller has noticed that this broker is dead or frozen, and the others have heard of it. */
    public void awaitFenced() {
        views.awaitAll("the cluster to miss " + this, view -> !view.brokers().contains(id));
    }

    /** The last warnings and errors that the process logged. */
    public List<String> log() {
        return node.log();
    }

    @Override
    public String toString() {
        return "broker " + id;
    }

    void awaitListed() {
        node.awaitReady();
        views.awaitAll("the cluster to list " + this, view -> view.brokers().contains(id));
    }

    boolean hidesNothing(PartitionState led) {
        return Probe.hidesNothing(observerPort, new TopicPartition(led.topic(), led.partition()));
    }

    boolean isResponsive() {
        return node.isResponsive();
    }

    /** Launches or thaws the process, whichever it needs, and does not wait for it. */
    void revive() {
        if (!isRunning()) {
            node.launch();
        } else if (node.running().isFrozen()) {
            thaw();
        }
    }

    String observerAddress() {
        return observerPort.address();
    }

    Optional<ClusterView> view() {
        return Probe.view(observerPort);
    }
}
