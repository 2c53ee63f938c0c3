package dev.ackord.listen;

import dev.ackord.AckordException;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Thrown by a handler of several records to name the one that failed. Its cause decides what happens next. */
public final class RecordFailedException extends AckordException {
    private static final long serialVersionUID = 1L;

    private final String topic;
    private final int partition;
    private final long offset;
    private final boolean rolledBack;

    /** The records before {@code record} in the list are done, and those after it are delivered again. */
    public RecordFailedException(ConsumerRecord<?, ?> record, Throwable cause) {
        this(record, cause, false);
    }

    private RecordFailedException(ConsumerRecord<?, ?> record, Throwable cause, boolean rolledBack) {
        super(record.topic() + "-" + record.partition() + "@" + record.offset() + " failed", cause);
        this.topic = record.topic();
        this.partition = record.partition();
        this.offset = record.offset();
        this.rolledBack = rolledBack;
    }

    /** No record of the list is done: those before {@code record} are delivered again, and then it, alone. */
    public static RecordFailedException rolledBack(ConsumerRecord<?, ?> record, Throwable cause) {
        return new RecordFailedException(record, cause, true);
    }

    public boolean names(ConsumerRecord<?, ?> record) {
        return record.offset() == offset
                && record.partition() == partition
                && record.topic().equals(topic);
    }

    public boolean isRolledBack() {
        return rolledBack;
    }
}
