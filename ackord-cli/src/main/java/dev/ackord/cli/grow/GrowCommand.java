package dev.ackord.cli.grow;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.ClusterOptions;
import dev.ackord.cli.common.ExitStatus;
import dev.ackord.cli.common.Output;
import dev.ackord.cli.kafka.Cluster;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "grow", description = "Add partitions to a topic without reordering its keys.", sortOptions = false)
public final class GrowCommand implements Callable<Integer> {
    private static final int MOST_PARTITIONS = 100_000;

    @Option(names = "--topic", required = true, paramLabel = "TOPIC", description = "The topic to grow.")
    String topic;

    @Option(names = "--to", required = true, paramLabel = "N", description = "The new number of partitions.")
    int target;

    @Option(names = "--execute", description = "Do it. Without this, only the plan is shown.")
    boolean execute;

    @Option(
            names = "--wait",
            paramLabel = "DURATION",
            description = "How long to wait for the topic to fall quiet and its groups to catch up (default: 0).")
    Duration patience = Duration.ZERO;

    @Option(
            names = "--quiet-for",
            paramLabel = "DURATION",
            description = "How long no record must come for the topic to count as quiet (default: 5s).")
    Duration quietFor = Duration.ofSeconds(5);

    @Option(names = "--ignore-group", paramLabel = "GROUP", description = "Do not wait for this abandoned group.")
    Set<String> ignoredGroups = new HashSet<>();

    @Mixin
    ClusterOptions clusterOptions;

    @Mixin
    Output output;

    @Override
    public Integer call() throws InterruptedException {
        if (target < 1 || target > MOST_PARTITIONS) {
            throw CliException.badInput(
                    "--to is the new number of partitions, from 1 to " + MOST_PARTITIONS + ", not " + target + ".");
        }
        try (Cluster cluster = new Cluster(clusterOptions)) {
            Growth growth = new Growth(cluster, topic, target, ignoredGroups);
            GrowReport plan = growth.plan();
            boolean acts = execute && plan.refusals().isEmpty() && plan.to() > plan.from();
            GrowReport report = acts ? growth.execute(plan, quietFor, patience, output::progress) : plan;
            output.print(report, out -> GrowPrinter.print(report, out));
            return report.refusals().isEmpty() ? ExitStatus.OK : ExitStatus.FINDING;
        }
    }
}
