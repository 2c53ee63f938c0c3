package dev.ackord.internal.engine;

import dev.ackord.internal.schedule.Task;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Names the record in hand in one worker's log lines; for a list, its first record. */
final class LogContext {
    private static final String TOPIC = "kafka.topic";
    private static final String PARTITION = "kafka.partition";
    private static final String OFFSET = "kafka.offset";

    private @Nullable ConsumerRecord<?, ?> shown;

    static String position(Task task) {
        ConsumerRecord<?, ?> record = task.record();
        return record.topic() + "-" + record.partition() + "@" + record.offset();
    }

    void show(ConsumerRecord<?, ?> record) {
        if (shown == null
                || shown.partition() != record.partition()
                || !shown.topic().equals(record.topic())) {
            MDC.put(TOPIC, record.topic());
            MDC.put(PARTITION, Integer.toString(record.partition()));
        }
        MDC.put(OFFSET, Long.toString(record.offset()));
        shown = record;
    }

    void clear() {
        shown = null;
        MDC.remove(TOPIC);
        MDC.remove(PARTITION);
        MDC.remove(OFFSET);
    }
}
