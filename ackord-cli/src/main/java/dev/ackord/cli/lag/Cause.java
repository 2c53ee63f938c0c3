package dev.ackord.cli.lag;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.common.TopicPartition;

/** Why a group is behind, what shows it, and what to do next. */
record Cause(Kind cause, String evidence, String next, List<String> partitions) {
    private static final int NAMED_PARTITIONS = 4;

    enum Kind {
        BROKER,
        OPEN_TRANSACTION,
        REBALANCING,
        NO_MEMBERS,
        STUCK_RECORD,
        HOT_PARTITION,
        SLOW_CONSUMER,
        UNDETERMINED,
        IDLE_MEMBERS;

        @JsonValue
        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static Cause of(Kind kind, Collection<TopicPartition> partitions, String evidence, String next) {
        return new Cause(
                kind,
                evidence,
                next,
                partitions.stream()
                        .sorted(LagReport.PARTITION_ORDER)
                        .map(TopicPartition::toString)
                        .toList());
    }

    /** Joins the first few, and counts the rest. */
    static String some(List<String> items) {
        String first = String.join(", ", items.subList(0, Math.min(items.size(), NAMED_PARTITIONS)));
        return items.size() > NAMED_PARTITIONS ? first + " and " + (items.size() - NAMED_PARTITIONS) + " more" : first;
    }

    static String names(Collection<TopicPartition> partitions) {
        return some(partitions.stream()
                .sorted(LagReport.PARTITION_ORDER)
                .map(TopicPartition::toString)
                .toList());
    }
}
