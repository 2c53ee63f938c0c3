package dev.ackord.cli.dlq;

import dev.ackord.cli.common.ClusterOptions;
import dev.ackord.cli.common.ExitStatus;
import dev.ackord.cli.common.Output;
import dev.ackord.cli.common.Text;
import dev.ackord.cli.dlq.Tally.Cause;
import dev.ackord.cli.kafka.Cluster;
import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "Count dead letters by cause.", sortOptions = false)
final class ListCommand implements Callable<Integer> {
    @Mixin
    LetterOptions letters;

    @Mixin
    ClusterOptions clusterOptions;

    @Mixin
    Output output;

    /** @param notDeadLetters records whose headers do not say where they came from */
    private record Listing(String topic, long total, long notDeadLetters, List<Cause> causes) {}

    @Override
    public Integer call() {
        try (Cluster cluster = new Cluster(clusterOptions)) {
            LetterTopic topic = new LetterTopic(cluster, letters.topic);
            Filter filter = letters.filter();
            Tally tally = new Tally();
            long others = topic.forEach(letter -> {
                if (filter.matches(letter)) {
                    tally.add(letter);
                }
            });
            List<Cause> causes = tally.commonestFirst();
            Listing listing = new Listing(
                    topic.name(), causes.stream().mapToLong(Cause::count).sum(), others, causes);
            output.print(listing, out -> print(listing, causes.isEmpty() ? topic.hint() : "", out));
            return ExitStatus.OK;
        }
    }

    private static void print(Listing listing, String hint, PrintWriter out) {
        out.println(Text.count(listing.total(), "dead letter") + " in " + listing.topic() + "." + hint);
        if (listing.notDeadLetters() > 0) {
            out.println(
                    "Left out: " + Text.count(listing.notDeadLetters(), "record") + " without dead-letter headers.");
        }
        for (Cause cause : listing.causes()) {
            out.println();
            out.println(Text.number(cause.count()) + " x " + Text.safe(cause.exception()));
            out.println("  from " + cause.topic() + (cause.group() == null ? "" : ", group " + Text.safe(cause.group()))
                    + ", " + cause.first().truncatedTo(ChronoUnit.SECONDS) + " to "
                    + cause.last().truncatedTo(ChronoUnit.SECONDS));
            out.println("  first at --partition " + cause.partition() + " --offset " + cause.offset()
                    + (cause.message() == null ? "" : ": " + Text.safe(cause.message())));
        }
    }
}
