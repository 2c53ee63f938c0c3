package dev.ackord.testkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private final Faults faults;
    private final List<Proxy> proxies = new ArrayList<>();
    private Runnable whenReady = () -> {};

    Wiring(ClusterBuilder options) {
        this.options = options;
        this.faults = new Faults(options.proxyClients);
        this.controllerPort = keep(ReservedPort.any());
        this.security = new Security(options.tlsAndSasl, options.authorizer, folder.path());
    }

    Optional<Faults> faults() {
        return options.proxyReplication ? Optional.of(faults) : Optional.empty();
    }

    Security security() {
        return security;
    }

    /** Launches every node at once, and does not wait for them. */
    List<Broker> launch(Views views) {
        if (!isCombined()) {
            addNode(
                    "the controller",
                    SEPARATE_CONTROLLER_ID,
                    options.launcher(),
                    Map.of("process.roles", "controller", "listeners", controllerListener()));
        }
        List<Broker> brokers = new ArrayList<>();
        for (int id = 1; id <= options.brokers; id++) {
            brokers.add(addBroker(id, views));
        }
        nodes.forEach(Node::launch);
        return brokers;
    }

    void awaitReady() {
        // A node that cannot start keeps the others waiting, so all are watched at once.
        Wait.until(
                "the brokers to start",
                () -> nodes.stream().filter(Node::isReady).count() == nodes.size());
        whenReady.run();
    }

    private Broker addBroker(int id, Views views) {
        ReservedPort client = keep(
                options.firstPort.isPresent()
                        ? ReservedPort.exactly(options.firstPort.getAsInt() + id - 1)
                        : ReservedPort.any());
        ReservedPort replication = keep(ReservedPort.any());
        ReservedPort observer = keep(ReservedPort.any());
        String advertised = listeners(client, replication, observer);
        String bound = listeners(
                options.proxyClients ? behindProxy(client, id, false) : client,
                options.proxyReplication ? behindProxy(replication, id, true) : replication,
                observer);
        ChildJvm.Builder launcher = options.launcher();
        if (id == 1) {
            whenReady = ClassArchive.recordIfMissing(launcher, folder.path().resolve("classes"));
        }
        Node node = addNode(
                "broker " + id,
                id,
                launcher,
                Map.of(
                        "process.roles",
                        isCombined() ? "broker,controller" : "broker",
                        "listeners",
                        isCombined() ? bound + "," + controllerListener() : bound,
                        "advertised.listeners",
                        advertised,
                        "inter.broker.listener.name",
                        "REPLICATION"));
        return new Broker(id, node, client.address(), observer, views);
    }

    /** Puts a proxy on the advertised port, and returns the port that the broker binds instead. */
    private ReservedPort behindProxy(ReservedPort advertised, int broker, boolean isReplication) {
        ReservedPort hidden = keep(ReservedPort.any());
        proxies.add(new Proxy(advertised, new Proxy.Target(broker, isReplication, hidden), faults));
        return hidden;
    }

    private Node addNode(String name, int id, ChildJvm.Builder launcher, Map<String, String> own) {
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
        var node = new Node(name, home, clusterId, settings, launcher);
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
        faults.healAll();
        proxies.forEach(Proxy::close);
        ports.forEach(ReservedPort::close);
        folder.close();
    }
}
