package dev.ackord.cli.kafka;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.ClusterOptions;
import dev.ackord.cli.common.Durations;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;

/** Makes the first contact with a cluster, and says what is wrong if that fails. */
final class Connector {
    private Connector() {}

    /** Returns an admin client that the cluster has answered once. The caller closes it. */
    static Admin connect(ClusterOptions options) {
        Admin admin = create(options);
        try {
            Cluster.await(admin.describeCluster().clusterId());
            return admin;
        } catch (KafkaException e) {
            admin.close(Duration.ZERO);
            if (e instanceof TimeoutException) {
                throw CliException.unreachable(
                        "No broker answered at " + address(options) + " within " + Durations.format(options.timeout())
                                + ". Check the address, and that --command-config has the TLS and SASL settings that it needs.",
                        e);
            }
            throw e;
        }
    }

    private static Admin create(ClusterOptions options) {
        Map<String, Object> settings = options.settings();
        // A third, so that there is time to ask other brokers when one hangs.
        settings.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, options.timeoutMillis() / 3);
        settings.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, options.timeoutMillis());
        try {
            return Admin.create(settings);
        } catch (KafkaException e) {
            throw explain(e, address(options));
        }
    }

    private static CliException explain(KafkaException failure, String address) {
        if (ExceptionUtils.getStackTrace(failure).contains("security.JaasConfig.")) {
            // The parser's message quotes the word at which it stopped, and that may be the password.
            return CliException.badInput("sasl.jaas.config in --command-config is malformed. Its form is:"
                    + " MODULE required name=\"value\" ...; with the quotes and the last semicolon.");
        }
        Throwable root = ExceptionUtils.getRootCause(failure);
        String cause = String.valueOf(root.getMessage());
        if (cause.contains("No resolvable bootstrap urls")) {
            return CliException.unreachable("No host in " + address + " is known. Check the address.", failure);
        }
        if (cause.contains("in bootstrap.servers")) {
            return CliException.badInput("--bootstrap-server takes HOST:PORT, not '" + address + "'.", failure);
        }
        return CliException.badInput(
                "The settings in --command-config do not work: "
                        + (root instanceof NoSuchFileException ? "there is no file " : "") + cause,
                failure);
    }

    private static String address(ClusterOptions options) {
        return String.valueOf(options.settings().get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG));
    }
}
