package dev.ackord.testkit;

import dev.ackord.testkit.internal.NodeMain;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/** How to start a {@link KafkaCluster}. */
public final class ClusterBuilder {
    public static final int MOST_BROKERS = 9;
    private static final int HIGHEST_PORT = 65_535;

    int brokers = 1;
    boolean tlsAndSasl;
    boolean authorizer;
    boolean proxyClients;
    boolean proxyReplication;
    OptionalInt firstPort = OptionalInt.empty();
    private boolean quickFailover;
    private boolean fullSpeed;
    private final Map<String, String> overrides = new HashMap<>();

    ClusterBuilder() {}

    /** One broker is its own controller. More get a separate one, so that killing any broker leaves it alone. */
    public ClusterBuilder brokers(int count) {
        if (count < 1 || count > MOST_BROKERS) {
            throw new IllegalArgumentException("A cluster has 1 to " + MOST_BROKERS + " brokers, not " + count);
        }
        brokers = count;
        return this;
    }

    /** Sets a broker setting on every node, over the test kit's own choice. */
    public ClusterBuilder set(String key, Object value) {
        NodeSettings.checkNotWiring(key);
        overrides.put(key, value.toString());
        return this;
    }

    /** Puts broker 1 on this port and the others on the ports after it. The default is any free ports. */
    public ClusterBuilder port(int first) {
        if (first < 1 || first > HIGHEST_PORT) {
            throw new IllegalArgumentException("A port is a number from 1 to 65535, not " + first);
        }
        firstPort = OptionalInt.of(first);
        return this;
    }

    /**
     * Notices a dead broker in 3 s instead of 9, and a lagging follower in 4 s instead of 30. On a starved machine
     * a healthy broker may then be taken for dead for a moment.
     */
    public ClusterBuilder quickFailover() {
        quickFailover = true;
        return this;
    }

    /** For benchmarks: the optimising compiler, a heap of 1 GiB and Kafka's default thread counts. */
    public ClusterBuilder fullSpeed() {
        fullSpeed = true;
        return this;
    }

    /** Makes clients use TLS and log in with SASL/PLAIN. {@link KafkaCluster#clientSettings()} does both. */
    public ClusterBuilder tlsAndSasl() {
        tlsAndSasl = true;
        return this;
    }

    /**
     * Enforces ACLs. {@link KafkaCluster#clientSettings()} logs in as a super user, and
     * {@link KafkaCluster#userSettings()} as a user who may do nothing until it is allowed.
     */
    public ClusterBuilder authorizer() {
        authorizer = true;
        return this;
    }

    /** Leads clients and replication through proxies in this JVM, so that {@link KafkaCluster#faults()} can break them. */
    public ClusterBuilder faults() {
        proxyClients = true;
        return replicationFaults();
    }

    /** As {@link #faults()}, for {@link Faults#cutReplication} alone. Clients reach the brokers directly. */
    public ClusterBuilder replicationFaults() {
        proxyReplication = true;
        return this;
    }

    /** Returns when every broker serves clients. */
    public KafkaCluster start() {
        if (proxyClients && tlsAndSasl) {
            throw new IllegalStateException(
                    "faults() cannot read encrypted frames. With tlsAndSasl(), use replicationFaults().");
        }
        if (firstPort.orElse(1) + brokers - 1 > HIGHEST_PORT) {
            throw new IllegalArgumentException(
                    brokers + " brokers need as many ports, up to " + HIGHEST_PORT + ". Choose a lower port.");
        }
        return KafkaCluster.start(this);
    }

    Map<String, String> commonSettings() {
        Map<String, String> settings = NodeSettings.forTests(brokers);
        if (!fullSpeed) {
            settings.putAll(NodeSettings.FEW_THREADS);
        }
        if (quickFailover) {
            settings.putAll(NodeSettings.QUICK_FAILOVER);
        }
        settings.putAll(overrides);
        return settings;
    }

    ChildJvm.Builder launcher() {
        ChildJvm.Builder launcher = ClassArchive.applyTo(ChildJvm.of(NodeMain.class));
        return fullSpeed
                ? launcher.fullJit().jvmOptions("-Xms1g", "-Xmx1g")
                : launcher.jvmOptions("-Xms64m", "-Xmx512m");
    }
}
