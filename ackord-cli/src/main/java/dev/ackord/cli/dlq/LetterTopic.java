package dev.ackord.cli.dlq;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.RangeReader;
import dev.ackord.cli.kafka.RangeReader.Range;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A dead-letter topic, up to the end that it had when it was opened. Nothing is held in memory. */
final class LetterTopic {
    private final Cluster cluster;
    private final String name;
    private final String id;
    private final Map<TopicPartition, Range> ranges = new TreeMap<>(Comparator.comparing(TopicPartition::partition));

    LetterTopic(Cluster cluster, String name) {
        this.cluster = cluster;
        this.name = name;
        TopicDescription topic = cluster.topic(name);
        this.id = topic.topicId().toString();
        ranges.putAll(cluster.readableRanges(Cluster.partitionsOf(topic)));
    }

    String id() {
        return id;
    }

    String name() {
        return name;
    }

    /** Gives each partition's dead letters in order, and returns how many other records there were. */
    long forEach(Consumer<DeadLetter> action) {
        AtomicLong others = new AtomicLong();
        try (RangeReader reader = RangeReader.forScans(cluster)) {
            reader.forEach(ranges, record -> DeadLetter.of(record).ifPresentOrElse(action, others::incrementAndGet));
        }
        return others.get();
    }

    /** The first match in the lowest partition that has one. */
    Optional<DeadLetter> first(Filter filter, @Nullable Integer onlyPartition, @Nullable Long onlyOffset) {
        if (onlyPartition != null && !ranges.containsKey(new TopicPartition(name, onlyPartition))) {
            throw CliException.badInput(
                    name + " has no partition " + onlyPartition + ". It has 0 to " + (ranges.size() - 1) + ".");
        }
        AtomicReference<@Nullable DeadLetter> found = new AtomicReference<>();
        try (RangeReader reader = RangeReader.forScans(cluster)) {
            ranges.forEach((partition, range) -> {
                if (found.get() == null && (onlyPartition == null || onlyPartition == partition.partition())) {
                    reader.readWhile(Map.of(partition, narrowed(range, onlyOffset)), record -> {
                        DeadLetter.of(record).filter(filter::matches).ifPresent(found::set);
                        return found.get() == null;
                    });
                }
            });
        }
        return Optional.ofNullable(found.get());
    }

    /** A sentence for someone who has named the topic that the records came from, or nothing. */
    String hint() {
        String usual = name + "-dlt";
        return cluster.topicNames().contains(usual) ? " Did you mean --topic " + usual + "?" : "";
    }

    private static Range narrowed(Range range, @Nullable Long offset) {
        return offset == null ? range : new Range(Math.max(range.from(), offset), Math.min(range.to(), offset + 1));
    }
}
