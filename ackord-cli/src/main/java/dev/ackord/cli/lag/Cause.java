package dev.ackord.cli.lag;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.ackord.cli.common.Text;
import dev.ackord.cli.kafka.Partitions;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.common.TopicPartition;

/** Why a group is behind, what shows it, and what to do next. */
record Cause(Kind cause, String evidence, String next, List<String> partitions) {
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
        return new Cause(kind, evidence, next, Partitions.names(partitions));
    }

    static String some(List<String> items) {
        return Text.some(items, Partitions.MOST_NAMED);
    }
}
