package dev.ackord.benchmarks;

import dev.ackord.testkit.database.DatabaseKind;
import dev.ackord.testkit.database.DatabaseServer;
import java.util.EnumMap;
import java.util.Map;

/** Database servers, each started when a workload first needs it. */
final class Databases implements AutoCloseable {
    private final Map<DatabaseKind, DatabaseServer> servers = new EnumMap<>(DatabaseKind.class);

    /** The URL of a new, empty database. */
    String create(DatabaseKind kind) {
        return servers.computeIfAbsent(kind, DatabaseServer::startWithFsync).createDatabase();
    }

    @Override
    public void close() {
        servers.values().forEach(DatabaseServer::close);
    }
}
