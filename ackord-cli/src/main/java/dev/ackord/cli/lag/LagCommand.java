package dev.ackord.cli.lag;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.ClusterOptions;
import dev.ackord.cli.common.ExitStatus;
import dev.ackord.cli.common.Output;
import dev.ackord.cli.kafka.Cluster;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "lag", description = "Show how far behind a consumer group is, and why.", sortOptions = false)
public final class LagCommand implements Callable<Integer> {
    @Option(names = "--group", required = true, paramLabel = "GROUP", description = "The consumer group.")
    String group;

    /** Just over the five seconds between a plain consumer's automatic commits. */
    @Option(names = "--sample", paramLabel = "DURATION", description = "How long to watch the group (default: 6s).")
    Duration sample = Duration.ofSeconds(6);

    @Option(names = "--watch", description = "Report again after each sample, until Ctrl-C. With --json, a line each.")
    boolean watch;

    @Mixin
    ClusterOptions clusterOptions;

    @Mixin
    Output output;

    @Override
    public Integer call() throws InterruptedException {
        if (sample.isZero()) {
            throw CliException.badInput("--sample must be longer than 0, since rates and causes come from it.");
        }
        try (Cluster cluster = new Cluster(clusterOptions);
                LagInspector inspector = new LagInspector(cluster, group)) {
            while (true) {
                LagReport report = inspector.inspect(sample);
                Consumer<PrintWriter> asText = out -> LagPrinter.print(report, out);
                if (!watch) {
                    output.print(report, asText);
                }
                if (!watch || !output.printNext(report, asText)) {
                    return report.hasFinding() ? ExitStatus.FINDING : ExitStatus.OK;
                }
            }
        }
    }
}
