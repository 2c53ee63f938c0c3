package dev.ackord.cli.common;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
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
            description = "How long to wait for each answer from the cluster (default: 10s).")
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

    /** Returns the user's client settings, in a map that the caller may change. */
    public Map<String, Object> settings() {
        if (bootstrapServer == null) {
            throw CliException.badInput("Name the cluster with --bootstrap-server HOST:PORT.");
        }
        // Read once, since the file may be a pipe.
        if (settings == null) {
            settings = commandConfig == null ? new HashMap<>() : load(commandConfig);
            settings.remove("bootstrap.controllers");
            settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServer);
        }
        return new HashMap<>(settings);
    }

    /** Returns an admin client that the cluster has answered once. The caller closes it. */
    public Admin connect() throws InterruptedException {
        Admin admin = createAdmin();
        try {
            admin.describeCluster().clusterId().get();
            return admin;
        } catch (ExecutionException e) {
            admin.close(Duration.ZERO);
            if (e.getCause() instanceof TimeoutException) {
                throw CliException.unreachable(
                        "No broker answered at " + bootstrapServer + " within " + Durations.format(timeout)
                                + ". Check the address, and give --command-config if the cluster needs TLS or SASL.",
                        e);
            }
            throw Failures.explain(e);
        }
    }

    private Admin createAdmin() {
        Map<String, Object> admin = settings();
        int millis = (int) Math.min(Integer.MAX_VALUE, timeout.toMillis());
        // A third, so that there is time to ask other brokers when one hangs.
        admin.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, millis / 3);
        admin.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, millis);
        try {
            return Admin.create(admin);
        } catch (KafkaException e) {
            String trace = ExceptionUtils.getStackTrace(e);
            if (trace.contains("security.JaasConfig.")) {
                // The parser's message quotes the word at which it stopped, and that may be the password.
                throw CliException.badInput("sasl.jaas.config in " + commandConfig + " is malformed. Its form is:"
                        + " MODULE required name=\"value\" ...; with the quotes and the last semicolon.");
            }
            String cause = String.valueOf(ExceptionUtils.getRootCause(e).getMessage());
            if (cause.contains("No resolvable bootstrap urls")) {
                throw CliException.unreachable("No host in " + bootstrapServer + " is known. Check the address.", e);
            }
            if (cause.contains("in bootstrap.servers")) {
                throw CliException.badInput("--bootstrap-server takes HOST:PORT, not '" + bootstrapServer + "'.", e);
            }
            throw CliException.badInput("The client settings do not work: " + ExceptionUtils.getRootCauseMessage(e), e);
        }
    }

    private static Map<String, Object> load(Path file) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(TextFiles.read(file, 4)));
        } catch (IOException | IllegalArgumentException e) {
            throw CliException.badInput(file + " is not a properties file: " + e.getMessage(), e);
        }
        Map<String, Object> loaded = new HashMap<>();
        properties.forEach((key, value) -> loaded.put(key.toString(), value));
        return loaded;
    }
}
