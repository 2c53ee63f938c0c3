package dev.ackord.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.ExitStatus;
import dev.ackord.cli.common.KafkaSettings;
import dev.ackord.cli.common.Text;
import dev.ackord.testkit.ClusterBuilder;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.TestkitException;
import dev.ackord.testkit.internal.Reaper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.server.config.AbstractKafkaConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "cluster",
        description = {
            "Run local Kafka brokers until Ctrl-C, and break them by hand.",
            "The first line of output is the bootstrap address. Commands are read from standard input, whose end does"
                    + " not stop the cluster. All data is removed at the end."
        },
        footerHeading = "%nCommands on standard input:%n",
        footer = Console.HELP)
public final class ClusterCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--brokers", paramLabel = "N", description = "How many brokers. The default is 3.")
    int brokers = 3;

    @Option(
            names = "--port",
            description = "The port of broker 1. The others take the next ones. The default is any free ports.")
    @Nullable
    Integer port;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A broker setting, such as min.insync.replicas=1.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        try (KafkaCluster cluster = start()) {
            out.println(cluster.bootstrapServers());
            out.flush();
            err.println(Text.count(brokers, "broker") + " ready. Type help for the commands. Ctrl-C stops everything.");
            try (var console = new Console(cluster, settings.containsKey(Console.MIN_ISR), out, err)) {
                var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
                if (!console.obeyUntilQuit(input)) {
                    Thread.currentThread().join();
                }
            }
        }
        return ExitStatus.OK;
    }

    private KafkaCluster start() throws InterruptedException {
        settings.forEach(
                (key, value) -> KafkaSettings.check("broker", AbstractKafkaConfig.CONFIG_DEF.configKeys(), key, value));
        try {
            ClusterBuilder builder =
                    KafkaCluster.builder().brokers(brokers).quickFailover().replicationFaults();
            settings.forEach(builder::set);
            return (port == null ? builder : builder.port(port)).start();
        } catch (IllegalArgumentException e) {
            throw CliException.badInput(String.valueOf(e.getMessage()), e);
        } catch (TestkitException e) {
            if (Reaper.isExiting()) {
                Thread.currentThread().join();
            }
            String reason = "The cluster did not start. " + e.getMessage();
            throw settings.isEmpty() ? CliException.unreachable(reason, e) : CliException.badInput(reason, e);
        }
    }
}
