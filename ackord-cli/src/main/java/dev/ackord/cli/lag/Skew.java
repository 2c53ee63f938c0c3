package dev.ackord.cli.lag;

import dev.ackord.cli.common.Text;
import dev.ackord.cli.lag.Cause.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** Finds partitions with far more traffic and lag than the rest of their topic. */
final class Skew {
    /** How many times the mean of its topic's other partitions makes a partition hot. */
    private static final int HOT_FACTOR = 3;

    private static final int FEWEST_RECORDS = 20;

    private final Map<String, Load> topics = new HashMap<>();

    private record Load(int partitions, long arrived, long held, long backlog) {
        static Load of(Progress one) {
            return new Load(1, one.arrived(), one.after().end() - one.after().start(), one.backlog());
        }

        Load plus(Load other) {
            return new Load(
                    partitions + other.partitions, arrived + other.arrived, held + other.held, backlog + other.backlog);
        }
    }

    Skew(List<Progress> all) {
        all.forEach(progress -> topics.merge(progress.partition().topic(), Load.of(progress), Load::plus));
    }

    /** Judges by what arrived during the sample or, on a quiet topic, by what the partitions hold. */
    Optional<Cause> hotPartition(Progress suspect) {
        Load own = Load.of(suspect);
        Load topic = topics.getOrDefault(suspect.partition().topic(), own);
        boolean busy = topic.arrived() >= FEWEST_RECORDS;
        ToLongFunction<Load> records = busy ? Load::arrived : Load::held;
        long total = records.applyAsLong(topic);
        if (total < FEWEST_RECORDS || !standsOut(own, topic, records) || !standsOut(own, topic, Load::backlog)) {
            return Optional.empty();
        }
        return Optional.of(
                Cause.of(
                        Kind.HOT_PARTITION,
                        List.of(suspect.partition()),
                        suspect.partition() + (busy ? " got " : " holds ") + 100 * records.applyAsLong(own) / total
                                + "% of the records of " + Text.count(topic.partitions(), "partition") + ", and "
                                + Text.number(own.backlog()) + " of the " + Text.number(topic.backlog())
                                + " that are unread.",
                        "More members will not help. Choose a key that spreads evenly, or handle this partition's keys in parallel."));
    }

    private static boolean standsOut(Load partition, Load topic, ToLongFunction<Load> measure) {
        long own = measure.applyAsLong(partition);
        return own * (topic.partitions() - 1) > HOT_FACTOR * (measure.applyAsLong(topic) - own);
    }
}
