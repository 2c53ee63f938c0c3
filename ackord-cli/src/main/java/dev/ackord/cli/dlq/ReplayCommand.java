package dev.ackord.cli.dlq;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.ClusterOptions;
import dev.ackord.cli.common.ExitStatus;
import dev.ackord.cli.common.Output;
import dev.ackord.cli.common.Text;
import dev.ackord.cli.kafka.Cluster;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "replay",
        description = "Send dead letters back to the partitions that they came from.",
        sortOptions = false)
final class ReplayCommand implements Callable<Integer> {
    @Mixin
    LetterOptions letters;

    @Option(
            names = "--max-replays",
            paramLabel = "N",
            description = "How often one record may be replayed (default: 3).")
    int maxReplays = 3;

    @Option(names = "--execute", description = "Do it. Without this, only the plan is shown.")
    boolean execute;

    @Mixin
    ClusterOptions clusterOptions;

    @Mixin
    Output output;

    @Override
    public Integer call() {
        if (maxReplays < 1) {
            throw CliException.badInput("--max-replays must be 1 or more, not " + maxReplays + ".");
        }
        try (Cluster cluster = new Cluster(clusterOptions)) {
            LetterTopic topic = new LetterTopic(cluster, letters.topic);
            Selection selection = new Selection(letters.filter(), maxReplays);
            ReplayReport plan = ReplayPlanner.plan(cluster, topic, selection);
            ReplayReport report =
                    execute && plan.refusals().isEmpty() ? carryOut(plan, cluster, topic, selection) : plan;
            output.print(report, report::print);
            return report.refusals().isEmpty() ? ExitStatus.OK : ExitStatus.FINDING;
        }
    }

    private ReplayReport carryOut(ReplayReport plan, Cluster cluster, LetterTopic topic, Selection selection) {
        if (plan.planned() == 0) {
            return plan.executed(0);
        }
        String total = Text.number(plan.planned());
        return plan.executed(Replayer.replay(
                cluster, topic, selection, sent -> output.progress("Sent " + Text.number(sent) + " of " + total)));
    }
}
