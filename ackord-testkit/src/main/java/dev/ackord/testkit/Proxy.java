package dev.ackord.testkit;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Stands in front of one listener of one broker, and carries its connections. */
final class Proxy implements AutoCloseable {
    /** Where the connections lead. */
    record Target(int broker, boolean isReplication, ReservedPort port) {}

    private final ServerSocket server;
    private final Target target;
    private final Faults faults;
    private final Set<ProxyConnection> connections = ConcurrentHashMap.newKeySet();

    Proxy(ReservedPort port, Target target, Faults faults) {
        this.target = target;
        this.faults = faults;
        try {
            server = new ServerSocket();
            server.bind(port.socketAddress());
        } catch (IOException e) {
            throw new TestkitException("Cannot listen on " + port.address(), e);
        }
        Daemon.start("ackord-proxy-" + port.number(), this::acceptAll);
    }

    private void acceptAll() {
        while (!server.isClosed()) {
            try {
                Socket client = server.accept();
                var connection = new ProxyConnection(client, target, faults);
                connections.removeIf(ProxyConnection::isClosed);
                connections.add(connection);
                connection.open();
            } catch (IOException e) {
                // The proxy was closed, or this client went away.
            }
        }
    }

    @Override
    public void close() {
        ProxyConnection.closeQuietly(server);
        connections.forEach(ProxyConnection::close);
    }
}
