package dev.ackord.internal.schedule;

import dev.ackord.internal.offsets.Checkpoint;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** A polled record on its way to being done. It is its own list node, so a record costs one allocation. */
public final class Task {
    enum State {
        QUEUED,
        RUNNING,
        /** Refused by its handler while its slice is still out. */
        NACKED,
        UNACKNOWLEDGED,
        /** Back in its lane after a failure or a refusal. */
        RETRYING,
        DEAD_LETTERING,
        /** Handled; done once a Kafka transaction commits its outputs. */
        STAGED,
        DONE
    }

    /** The records of one poll. */
    static final class Poll {
        int unfinished;
    }

    final ConsumerRecord<byte[], byte[]> record;
    final Partition partition;
    final Poll poll;
    /** Order of arrival over all partitions. */
    final long sequence;

    long bytes;
    State state = State.QUEUED;
    /** When it was polled, and later when it last started. */
    long since;

    @Nullable
    Trouble trouble;

    /** Set once it has entered a lane. */
    @SuppressWarnings("NullAway.Init")
    Lane lane;

    @Nullable
    Task nextInLane;

    @Nullable
    Task below;

    @Nullable
    Task above;

    @Nullable
    Object routedKey;

    List<ProducerRecord<byte[], byte[]>> outputs = List.of();

    Task(ConsumerRecord<byte[], byte[]> record, Partition partition, Poll poll, long sequence, long now) {
        this.record = record;
        this.partition = partition;
        this.poll = poll;
        this.sequence = sequence;
        this.since = now;
        this.bytes = sizeOf(record.key(), record.value(), record.headers());
    }

    public ConsumerRecord<byte[], byte[]> record() {
        return record;
    }

    public int attempt() {
        return trouble == null ? 1 : trouble.attempts + 1;
    }

    /** Its last failure. */
    public @Nullable Failure failure() {
        return trouble == null ? null : trouble.failure;
    }

    /** Whether Kafka refused its outputs on its last attempt, so that it must not be handled again. */
    public boolean isCondemned() {
        return trouble != null && trouble.condemned;
    }

    /** Whether the assignment that it was polled under has ended. Any thread may ask. */
    public boolean isStale() {
        return partition.state == Partition.State.GONE;
    }

    /** Whether that assignment has ended or is about to. Any thread may ask. */
    public boolean isEnding() {
        return partition.state != Partition.State.ACTIVE;
    }

    /** For the thread that holds the task. */
    public void setOrderingKey(@Nullable Object key) {
        routedKey = key;
    }

    public List<ProducerRecord<byte[], byte[]>> outputs() {
        return outputs;
    }

    /** For the thread that holds the task. */
    public void setOutputs(List<ProducerRecord<byte[], byte[]>> outputs) {
        this.outputs = outputs;
    }

    long offset() {
        return record.offset();
    }

    int epoch() {
        return epochOf(record);
    }

    /** The largest slice that it may be part of. */
    int sliceLimit() {
        return trouble == null ? Integer.MAX_VALUE : trouble.sliceLimit;
    }

    /** When the wait that health reports began. */
    long waitingSince() {
        return trouble == null ? since : trouble.since;
    }

    Trouble trouble() {
        if (trouble == null) {
            trouble = new Trouble(since);
        }
        return trouble;
    }

    static int epochOf(ConsumerRecord<?, ?> record) {
        return record.leaderEpoch().orElse(Checkpoint.NO_EPOCH);
    }

    /** Reading the headers also copies them out of the fetch response, which they would otherwise keep alive. */
    public static long sizeOf(byte @Nullable [] key, byte @Nullable [] value, Headers headers) {
        long size = length(key) + length(value);
        for (Header header : headers) {
            size += header.key().length() + length(header.value());
        }
        return size;
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
