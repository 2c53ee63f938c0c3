package dev.ackord.internal.engine;

import dev.ackord.AckordException;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** The user's {@code auto.offset.reset}: where partitions start that the group has no commit for. */
@FunctionalInterface
interface StartPolicy {
    StartPolicy EARLIEST = Consumer::beginningOffsets;
    String BY_DURATION = "by_duration:";

    Map<TopicPartition, Long> offsets(Consumer<?, ?> consumer, Set<TopicPartition> partitions, Duration timeout);

    static StartPolicy parse(String setting) {
        return switch (setting) {
            case "earliest" -> EARLIEST;
            case "latest" -> Consumer::endOffsets;
            case "none" ->
                (consumer, partitions, timeout) -> {
                    throw new AckordException("The group has no committed offset for " + partitions
                            + ", and auto.offset.reset is none. Commit one, or choose earliest or latest.");
                };
            default -> byDuration(duration(setting));
        };
    }

    private static Duration duration(String setting) {
        try {
            return Duration.parse(setting.startsWith(BY_DURATION) ? setting.substring(BY_DURATION.length()) : "");
        } catch (DateTimeParseException e) {
            throw new AckordException(
                    "auto.offset.reset=" + setting + " is not one of earliest, latest, none and by_duration:PT1H.", e);
        }
    }

    private static StartPolicy byDuration(Duration age) {
        return (consumer, partitions, timeout) -> {
            // The ends come first, so that a record written between the two look-ups is not passed.
            Map<TopicPartition, Long> offsets = new HashMap<>(consumer.endOffsets(partitions, timeout));
            Map<TopicPartition, Long> times = new HashMap<>();
            partitions.forEach(id -> times.put(id, Math.max(0, System.currentTimeMillis() - age.toMillis())));
            consumer.offsetsForTimes(times, timeout).forEach((id, found) -> {
                if (found != null) {
                    offsets.put(id, found.offset());
                }
            });
            return offsets;
        };
    }
}
