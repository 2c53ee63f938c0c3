package dev.ackord.cli.dlq;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.ClusterOptions;
import dev.ackord.cli.common.ExitStatus;
import dev.ackord.cli.common.Output;
import dev.ackord.cli.kafka.Cluster;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "show", description = "Print the first dead letter that matches.", sortOptions = false)
final class ShowCommand implements Callable<Integer> {
    @Mixin
    LetterOptions letters;

    @Option(names = "--partition", paramLabel = "N", description = "Its partition in the dead-letter topic.")
    @Nullable
    Integer partition;

    @Option(names = "--offset", paramLabel = "N", description = "Its offset in the dead-letter topic.")
    @Nullable
    Long offset;

    @Mixin
    ClusterOptions clusterOptions;

    @Mixin
    Output output;

    @Override
    public Integer call() {
        try (Cluster cluster = new Cluster(clusterOptions)) {
            LetterTopic topic = new LetterTopic(cluster, letters.topic);
            ShownLetter letter = topic.first(letters.filter(), partition, offset)
                    .map(ShownLetter::of)
                    .orElseThrow(() -> CliException.badInput("No dead letter in " + topic.name()
                            + " matches. 'ackord dlq list' shows what is there." + topic.hint()));
            output.print(letter, letter::print);
            return ExitStatus.OK;
        }
    }
}
