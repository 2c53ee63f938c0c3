package dev.ackord.benchmarks.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.EventIds;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The input, as a function of each event's index, so that any JVM can tell what a run must have seen. */
final class Events {
    static final int RESEND_EVERY = 100;

    private final Shape shape;
    private final double[] cumulativeWeights;
    private final byte[] padding;

    Events(Shape shape) {
        this.shape = shape;
        cumulativeWeights = IntStream.rangeClosed(1, shape.keys())
                .mapToDouble(rank -> 1.0 / rank)
                .toArray();
        Arrays.parallelPrefix(cumulativeWeights, Double::sum);
        padding = new byte[shape.valueBytes()];
        new SplittableRandom(shape.seed()).nextBytes(padding);
    }

    static int indexOf(byte[] value) {
        return ByteBuffer.wrap(value).getInt(0);
    }

    static int keyOf(byte[] value) {
        return ByteBuffer.wrap(value).getInt(Integer.BYTES);
    }

    boolean isResend(int index) {
        return shape.resends() && index % RESEND_EVERY == RESEND_EVERY - 1;
    }

    /** An id with the form and the order of a version 7 UUID. */
    static String id(long number) {
        long head = (0x0190_0000_0000L + number) << 16 | 0x7000;
        return new UUID(head, new SplittableRandom(number).nextLong() >>> 2 | Long.MIN_VALUE).toString();
    }

    /** One event in a hundred is, whatever its key. */
    boolean isUnlucky(int index) {
        return random(~index).nextInt(100) == 0;
    }

    int key(int index) {
        return switch (shape.distribution()) {
            case UNIFORM, HOT_PARTITION -> random(original(index)).nextInt(shape.keys());
            case DISTINCT, NONE -> original(index);
            case ZIPF -> {
                double weight = random(original(index)).nextDouble(cumulativeWeights[shape.keys() - 1]);
                int found = Arrays.binarySearch(cumulativeWeights, weight);
                yield found < 0 ? -found - 1 : found;
            }
        };
    }

    int partition(int index) {
        return partitionOf(key(index));
    }

    ProducerRecord<byte[], byte[]> record(String topic, int index) {
        var record = withoutId(topic, index);
        record.headers().add(EventIds.HEADER, id(original(index)).getBytes(UTF_8));
        return record;
    }

    ProducerRecord<byte[], byte[]> withoutId(String topic, int index) {
        int key = key(index);
        byte[] keyBytes = shape.distribution() == Shape.Distribution.NONE ? null : ("key-" + key).getBytes(UTF_8);
        byte[] value =
                ByteBuffer.wrap(padding.clone()).putInt(index).putInt(key).array();
        return new ProducerRecord<>(topic, partitionOf(key), keyBytes, value);
    }

    private int partitionOf(int key) {
        if (shape.distribution() == Shape.Distribution.HOT_PARTITION) {
            return key % 10 == 0 ? key / 10 % shape.partitions() : 0;
        }
        return key % shape.partitions();
    }

    private SplittableRandom random(int index) {
        return new SplittableRandom((long) shape.seed() << Integer.SIZE ^ index);
    }

    private int original(int index) {
        return isResend(index) ? index - 1 : index;
    }
}
