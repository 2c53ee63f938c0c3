package dev.ackord.outbox;

import dev.ackord.AckordException;
import dev.ackord.internal.Problems;
import dev.ackord.internal.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.kafka.common.errors.RetriableException;

/** Which topics can take rows. One that is missing, forbidden or not durable waits, without holding up the others. */
final class Destinations {
    private static final long RECHECK_NANOS = Duration.ofSeconds(2).toNanos();

    /** Kafka's default batch.size, for a topic whose settings may not be read. */
    private static final int ASSUMED_LIMIT = 16_384;

    private final Topics topics;
    private final boolean anyTopic;
    private final Problems problems;
    private final Map<String, Integer> partitionCounts = new HashMap<>();
    private final Map<String, Long> suspendedAt = new HashMap<>();
    private int smallestLimit = Integer.MAX_VALUE;

    Destinations(Topics topics, boolean anyTopic, Problems problems) {
        this.topics = topics;
        this.anyTopic = anyTopic;
        this.problems = problems;
    }

    Set<String> suspended() {
        suspendedAt.values().removeIf(since -> System.nanoTime() - since > RECHECK_NANOS);
        return Set.copyOf(suspendedAt.keySet());
    }

    boolean anyIsSuspended() {
        return !suspendedAt.isEmpty();
    }

    void suspend(String topic, String reason) {
        partitionCounts.remove(topic);
        suspendedAt.put(topic, System.nanoTime());
        problems.report(
                new Problems.Kind("topic " + topic, Duration.ZERO), "Rows for topic " + topic + " wait. " + reason);
    }

    /** Checks the row's topic before the producer sees it, which would make a broker create it from a typo. */
    boolean admits(Row row) {
        Integer partitions = partitionCounts.get(row.topic());
        if (partitions != null && (row.partition() == null || row.partition() < partitions)) {
            return true;
        }
        if (suspendedAt.containsKey(row.topic())) {
            return false;
        }
        try {
            check(row.topic());
        } catch (AckordException e) {
            if (e.getCause() instanceof RetriableException) {
                throw e;
            }
            suspend(row.topic(), String.valueOf(e.getMessage()));
        }
        return !suspendedAt.containsKey(row.topic());
    }

    private void check(String topic) {
        OptionalInt partitions = topics.partitionCount(topic);
        if (partitions.isEmpty()) {
            throw new AckordException("It does not exist. Create it with ackord.createTopic.");
        }
        if (!anyTopic) {
            topics.requireDurable(topic);
        }
        smallestLimit = Math.min(smallestLimit, topics.maxMessageBytes(topic).orElse(ASSUMED_LIMIT));
        partitionCounts.put(topic, partitions.getAsInt());
    }

    /** The lowest {@code max.message.bytes} of the topics admitted so far. */
    int smallestLimit() {
        return smallestLimit;
    }

    /** Whether an admitted row names a partition that its topic lacks. The producer would wait for it in vain. */
    boolean lacksPartitionOf(Row row) {
        return row.partition() != null
                && row.partition() >= partitionCounts.getOrDefault(row.topic(), Integer.MAX_VALUE);
    }
}
