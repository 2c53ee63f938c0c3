package dev.ackord.cli.kafka;

import dev.ackord.cli.common.Text;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.apache.kafka.common.TopicPartition;

/** How reports order and name partitions. */
public final class Partitions {
    public static final Comparator<TopicPartition> ORDER =
            Comparator.comparing(TopicPartition::topic).thenComparing(TopicPartition::partition);

    /** How many partitions a sentence names before it counts the rest. */
    public static final int MOST_NAMED = 4;

    private Partitions() {}

    public static List<String> names(Collection<TopicPartition> partitions) {
        return partitions.stream().sorted(ORDER).map(TopicPartition::toString).toList();
    }

    public static String some(Collection<TopicPartition> partitions) {
        return Text.some(names(partitions), MOST_NAMED);
    }
}
