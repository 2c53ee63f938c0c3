package dev.ackord.cli.kafka;

import dev.ackord.cli.common.Durations;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Streams the committed records between two offsets of each partition, outside any group. */
public final class RangeReader implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(50);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Duration timeout;

    /** From an offset, up to but not including another. {@code to} must not lie past an open transaction's start. */
    public record Range(long from, long to) {}

    /** A record's place and time. */
    public record Head(long offset, long timestamp) {}

    private RangeReader(Cluster cluster, int bytesPerPartition) {
        this.consumer = cluster.newReader(bytesPerPartition);
        this.timeout = cluster.timeout();
    }

    public static RangeReader forScans(Cluster cluster) {
        return new RangeReader(cluster, 1 << 20);
    }

    /** Fetches little from each partition, since only its first record is wanted. */
    public static RangeReader forHeads(Cluster cluster) {
        return new RangeReader(cluster, 32 << 10);
    }

    /** The first record of each range: empty if the range holds only transaction markers and aborted records. */
    public Map<TopicPartition, Optional<Head>> heads(Map<TopicPartition, Range> ranges) {
        Map<TopicPartition, Optional<Head>> heads = new HashMap<>();
        ranges.keySet().forEach(partition -> heads.put(partition, Optional.empty()));
        readWhile(ranges, record -> {
            heads.put(partitionOf(record), Optional.of(new Head(record.offset(), record.timestamp())));
            return false;
        });
        return heads;
    }

    /** Each partition's records come in order. */
    public void forEach(Map<TopicPartition, Range> ranges, Consumer<ConsumerRecord<byte[], byte[]>> action) {
        readWhile(ranges, record -> {
            action.accept(record);
            return true;
        });
    }

    /** As {@link #forEach}, but leaves a partition as soon as {@code wantsMore} says so. */
    public void readWhile(Map<TopicPartition, Range> ranges, Predicate<ConsumerRecord<byte[], byte[]>> wantsMore) {
        Map<TopicPartition, Range> open = new HashMap<>(ranges);
        open.values().removeIf(range -> range.from() >= range.to());
        consumer.assign(open.keySet());
        consumer.resume(open.keySet());
        open.forEach((partition, range) -> consumer.seek(partition, range.from()));
        long deadline = System.nanoTime() + timeout.toNanos();
        while (!open.isEmpty()) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
            // Positions also move past markers and aborted records, which come as no record at all.
            records.nextOffsets().forEach((partition, next) -> {
                Range range = open.get(partition);
                if (range != null
                        && (!offer(records.records(partition), range, wantsMore) || next.offset() >= range.to())) {
                    open.remove(partition);
                    consumer.pause(List.of(partition));
                }
            });
            if (!records.nextOffsets().isEmpty()) {
                deadline = System.nanoTime() + timeout.toNanos();
            } else if (System.nanoTime() - deadline > 0) {
                open.entrySet().removeIf(entry -> wasDeleted(entry.getKey(), entry.getValue()));
                if (!open.isEmpty()) {
                    throw new TimeoutException("No records came from "
                            + open.keySet().iterator().next() + " within " + Durations.format(timeout) + ".");
                }
            }
        }
    }

    private boolean wasDeleted(TopicPartition partition, Range range) {
        return consumer.position(partition, POLL) >= range.to();
    }

    private static boolean offer(
            List<ConsumerRecord<byte[], byte[]>> records,
            Range range,
            Predicate<ConsumerRecord<byte[], byte[]>> wantsMore) {
        for (ConsumerRecord<byte[], byte[]> record : records) {
            if (record.offset() >= range.to() || !wantsMore.test(record)) {
                return false;
            }
        }
        return true;
    }

    public static TopicPartition partitionOf(ConsumerRecord<?, ?> record) {
        return new TopicPartition(record.topic(), record.partition());
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
