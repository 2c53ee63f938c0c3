package dev.ackord.testkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;

/**
 * Gives a cluster's nodes their ports, folders and listeners, and owns them.
 *
 * <p>A broker has three listeners: one for clients, one for replication, and one through which the test kit observes,
 * untouched by logins and faults.
 */
final class Wiring implements AutoCloseable {
    private static final int SEPARATE_CONTROLLER_ID = 100;

    private final ClusterBuilder options;
    private final TempFolder folder = TempFolder.create("kafka");
    private final String clusterId = Uuid.randomUuid().toString();
    private final List<ReservedPort> ports = new ArrayList<>();
    private final List<Node> nodes = new ArrayList<>();
    private final ReservedPort controllerPort;
    private final Security security;

    Wiring(ClusterBuilder options) {
        this.options = options;
        this.controllerPort = keep(ReservedPort.any());
        this.security = new Security(options.tlsAndSasl, options.authorizer, folder.path());
    }

    Security security() {
        return security;
    }

    /** Launches every node at once, and does not wait for them. */
    List<Broker> launch(KafkaCluster cluster) {
        if (!isCombined()) {
            addNode(
                    "the controller",
                    SEPARATE_CONTROLLER_ID,
                    Map.of("process.roles", "controller", "listeners", controllerListener()));
        }
        List<Broker> brokers = new ArrayList<>();
        for (int id = 1; id <= options.brokers; id++) {
            brokers.add(addBroker(id, cluster));
        }
        nodes.forEach(Node::launch);
        return brokers;
    }

    void awaitReady() {
        nodes.forEach(Node::awaitReady);
    }

    private Broker addBroker(int id, KafkaCluster cluster) {
        ReservedPort client = keep(
                options.firstPort.isPresent()
                        ? ReservedPort.exactly(options.firstPort.getAsInt() + id - 1)
                        : ReservedPort.any());
        ReservedPort replication = keep(ReservedPort.any());
        ReservedPort observer = keep(ReservedPort.any());
        String listeners = listeners(client, replication, observer);
        Node node = addNode(
                "broker " + id,
                id,
                Map.of(
                        "process.roles",
                        isCombined() ? "broker,controller" : "broker",
                        "listeners",
                        isCombined() ? listeners + "," + controllerListener() : listeners,
                        "advertised.listeners",
                        listeners,
                        "inter.broker.listener.name",
                        "REPLICATION"));
        return new Broker(id, node, client.address(), observer, cluster);
    }

    private Node addNode(String name, int id, Map<String, String> own) {
        Map<String, String> settings = new HashMap<>(security.nodeSettings());
        settings.putAll(options.commonSettings());
        settings.putAll(own);
        settings.put("node.id", String.valueOf(id));
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put(
                "controller.quorum.voters",
                (isCombined() ? 1 : SEPARATE_CONTROLLER_ID) + "@" + controllerPort.address());
        settings.put(
                "listener.security.protocol.map",
                "CLIENT:" + security.protocol() + ",REPLICATION:PLAINTEXT,OBSERVER:PLAINTEXT,CONTROLLER:PLAINTEXT");
        Path home = folder.path().resolve("node-" + id);
        var node = new Node(name, home, clusterId, settings, options.launcher());
        nodes.add(node);
        return node;
    }

    private static String listeners(ReservedPort client, ReservedPort replication, ReservedPort observer) {
        return "CLIENT://" + client.address() + ",REPLICATION://" + replication.address() + ",OBSERVER://"
                + observer.address();
    }

    private String controllerListener() {
        return "CONTROLLER://" + controllerPort.address();
    }

    private boolean isCombined() {
        return options.brokers == 1;
    }

    private ReservedPort keep(ReservedPort port) {
        ports.add(port);
        return port;
    }

    @Override
    public void close() {
        nodes.forEach(Node::kill);
        ports.forEach(ReservedPort::close);
        folder.close();
    }
}
