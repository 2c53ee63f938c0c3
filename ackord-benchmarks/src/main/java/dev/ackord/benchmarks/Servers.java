package dev.ackord.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.ackord.benchmarks.jobs.Site;
import dev.ackord.testkit.ClusterBuilder;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Requests;
import dev.ackord.testkit.database.DatabaseKind;
import dev.ackord.testkit.database.DatabaseServer;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Brokers and databases, each started when a workload first needs it. */
final class Servers implements AutoCloseable {
    private static final Duration DELAY = Duration.ofMillis(2);

    enum Layout {
        ONE_BROKER,
        THREE_BROKERS,
        /** One broker. Each request to it, or to the database, is 2 ms late. */
        DISTANT
    }

    private final Map<Layout, KafkaCluster> clusters = new EnumMap<>(Layout.class);
    private final Map<DatabaseKind, DatabaseServer> databases = new EnumMap<>(DatabaseKind.class);
    private final List<DelayLine> lines = new ArrayList<>();

    /** The site has a new, empty database if the workload needs one. */
    Site siteOf(Workload workload) throws IOException {
        KafkaCluster cluster = clusters.computeIfAbsent(workload.layout(), Servers::start);
        String jdbcUrl = workload.job()
                .database()
                .map(kind -> databases
                        .computeIfAbsent(kind, DatabaseServer::startWithFsync)
                        .createDatabase())
                .orElse(null);
        if (jdbcUrl != null && workload.layout() == Layout.DISTANT) {
            int port = URI.create(jdbcUrl.substring("jdbc:".length())).getPort();
            DelayLine line = new DelayLine(port, DELAY);
            lines.add(line);
            jdbcUrl = jdbcUrl.replace(":" + port + "/", ":" + line.port() + "/");
        }
        return new Site(cluster.bootstrapServers(), cluster.brokers().size(), jdbcUrl, workload.consumerSettings());
    }

    /** Stops what none of these workloads needs, since even an idle server takes some CPU. */
    void keepOnlyFor(List<Workload> remaining) {
        for (Layout layout : List.copyOf(clusters.keySet())) {
            if (remaining.stream().noneMatch(workload -> workload.layout() == layout)) {
                requireNonNull(clusters.remove(layout)).close();
            }
        }
        for (DatabaseKind kind : List.copyOf(databases.keySet())) {
            if (remaining.stream()
                    .noneMatch(workload -> workload.job().database().orElse(null) == kind)) {
                requireNonNull(databases.remove(kind)).close();
            }
        }
    }

    private static KafkaCluster start(Layout layout) {
        ClusterBuilder builder = KafkaCluster.builder().fullSpeed();
        return switch (layout) {
            case ONE_BROKER -> builder.start();
            case THREE_BROKERS -> builder.brokers(3).start();
            case DISTANT -> {
                KafkaCluster cluster = builder.faults().start();
                cluster.faults().delay(Requests.all(), DELAY);
                yield cluster;
            }
        };
    }

    @Override
    public void close() throws IOException {
        keepOnlyFor(List.of());
        for (DelayLine line : lines) {
            line.close();
        }
    }
}
