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
        new SplittableRandom(0).nextBytes(padding);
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

    int key(int index) {
        SplittableRandom random = new SplittableRandom(original(index));
        if (shape.distribution() == Shape.Distribution.UNIFORM) {
            return random.nextInt(shape.keys());
        }
        int found = Arrays.binarySearch(cumulativeWeights, random.nextDouble(cumulativeWeights[shape.keys() - 1]));
        return found < 0 ? -found - 1 : found;
    }

    int partition(int index) {
        return key(index) % shape.partitions();
    }

    ProducerRecord<byte[], byte[]> record(String topic, int index) {
        int key = key(index);
        byte[] value =
                ByteBuffer.wrap(padding.clone()).putInt(index).putInt(key).array();
        var record = new ProducerRecord<>(topic, partition(index), ("key-" + key).getBytes(UTF_8), value);
        record.headers().add(EventIds.HEADER, id(original(index)).getBytes(UTF_8));
        return record;
    }

    private int original(int index) {
        return isResend(index) ? index - 1 : index;
    }
}
