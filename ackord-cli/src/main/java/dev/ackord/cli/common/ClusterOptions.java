package dev.ackord.cli.common;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for the options that name a cluster. They work as in Kafka's own tools. */
public final class ClusterOptions {
    @Option(names = "--bootstrap-server", paramLabel = "HOST:PORT", description = "Brokers, separated by commas.")
    @Nullable
    String bootstrapServer;

    @Option(names = "--command-config", paramLabel = "FILE", description = "Client settings, such as TLS and SASL.")
    @Nullable
    Path commandConfig;

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "How long to wait for each answer from a server (default: 10s).")
    Duration timeout = Duration.ofSeconds(10);

    private @Nullable Map<String, Object> settings;

    /** For a cluster that the command has started itself, and that may be busy with a fault. */
    public static ClusterOptions local(String bootstrapServers) {
        ClusterOptions options = new ClusterOptions();
        options.bootstrapServer = bootstrapServers;
        options.timeout = Duration.ofMinutes(2);
        return options;
    }

    /** Whether the user named a cluster, for the commands that also work without one. */
    public boolean isGiven() {
        return bootstrapServer != null || commandConfig != null;
    }

    public Duration timeout() {
        return timeout;
    }

    /** The time-out as Kafka's clients take it. */
    public int timeoutMillis() {
        return (int) Math.min(Integer.MAX_VALUE, timeout.toMillis());
    }

    /** Returns the user's client settings, in a map that the caller may change. */
    public Map<String, Object> settings() {
        if (bootstrapServer == null) {
            throw CliException.badInput("Name the cluster with --bootstrap-server HOST:PORT.");
        }
        if (timeout.isZero()) {
            throw CliException.badInput("--timeout must be longer than 0.");
        }
        // Read once, since the file may be a pipe.
        if (settings == null) {
            settings = commandConfig == null ? new HashMap<>() : CommandConfig.read(commandConfig);
            settings.remove("bootstrap.controllers");
            settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServer);
        }
        return new HashMap<>(settings);
    }
}
