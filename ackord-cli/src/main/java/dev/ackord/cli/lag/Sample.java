package dev.ackord.cli.lag;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** What was seen over one sample: the group several times, and the logs at the start and at the end. */
record Sample(List<GroupView> views, LogView logsBefore, LogView logsAfter) {
    GroupView first() {
        return views.get(0);
    }

    GroupView last() {
        return views.get(views.size() - 1);
    }

    int commitsSeen(TopicPartition partition) {
        long offsets = views.stream()
                .map(view -> view.commits().get(partition))
                .filter(Objects::nonNull)
                .mapToLong(OffsetAndMetadata::offset)
                .distinct()
                .count();
        return (int) Math.max(0, offsets - 1);
    }

    Duration length() {
        return Duration.between(first().time(), last().time());
    }
}
