package dev.ackord.testkit;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Where the test kit departs from Kafka's defaults. What a user's topic gets is left alone: an auto-created topic has
 * one replica here too.
 */
final class NodeSettings {
    static final Map<String, String> FEW_THREADS =
            Map.of("num.network.threads", "1", "num.io.threads", "4", "background.threads", "2");

    static final Map<String, String> QUICK_FAILOVER = Map.of(
            "broker.session.timeout.ms", "3000",
            "replica.lag.time.max.ms", "4000");

    private static final Set<String> WIRING = Set.of(
            "advertised.listeners",
            "broker.id",
            "controller.listener.names",
            "controller.quorum.bootstrap.servers",
            "controller.quorum.voters",
            "inter.broker.listener.name",
            "listener.security.protocol.map",
            "listeners",
            "log.dir",
            "log.dirs",
            "metadata.log.dir",
            "node.id",
            "process.roles");

    private NodeSettings() {}

    static void checkNotWiring(String key) {
        if (WIRING.contains(key)) {
            throw new IllegalArgumentException(
                    key + " cannot be set: the cluster chooses its own ids, loopback addresses and folders");
        }
    }

    /** Three replicas, two of them in sync, or as near as a smaller cluster comes. */
    static short replicas(int brokers) {
        return (short) Math.min(brokers, 3);
    }

    static String minIsr(int brokers) {
        return brokers < 3 ? "1" : "2";
    }

    static Map<String, String> forTests(int brokers) {
        String replicas = String.valueOf(replicas(brokers));
        String inSync = minIsr(brokers);
        Map<String, String> settings = new HashMap<>();

        settings.put("offsets.topic.num.partitions", "1");
        settings.put("offsets.topic.replication.factor", replicas);
        settings.put("transaction.state.log.num.partitions", "1");
        settings.put("transaction.state.log.replication.factor", replicas);
        settings.put("transaction.state.log.min.isr", inSync);
        settings.put("share.coordinator.state.topic.num.partitions", "1");
        settings.put("share.coordinator.state.topic.replication.factor", replicas);
        settings.put("share.coordinator.state.topic.min.isr", inSync);

        // Groups form at once, and a test may ask for short sessions.
        settings.put("group.initial.rebalance.delay.ms", "0");
        settings.put("group.min.session.timeout.ms", "1000");
        settings.put("group.consumer.min.session.timeout.ms", "1000");
        settings.put("group.consumer.min.heartbeat.interval.ms", "100");
        settings.put("group.consumer.heartbeat.interval.ms", "500");

        // Brokers join, and followers catch up, without pauses.
        settings.put("broker.heartbeat.interval.ms", "250");
        settings.put("replica.fetch.backoff.ms", "100");
        settings.put("initial.broker.registration.timeout.ms", String.valueOf(Wait.LIMIT.toMillis()));

        // Leaders move only when a test moves them.
        settings.put("auto.leader.rebalance.enable", "false");

        settings.put("log.cleaner.dedupe.buffer.size", String.valueOf(2 << 20));
        settings.put("log.index.size.max.bytes", String.valueOf(1 << 20));
        return settings;
    }
}
