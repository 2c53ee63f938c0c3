package dev.ackord.internal.deadletter;

import dev.ackord.internal.HeaderText;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The UTF-8 headers of a dead letter that was sent back to its topic for the one group that failed on it. */
public final class ReplayMarker {
    public static final String TOPIC = "ackord-replay-topic";
    public static final String GROUP = "ackord-replay-group";
    /** How often the record has been replayed, in decimal. */
    public static final String COUNT = "ackord-replay-count";

    public static final List<String> NAMES = List.of(TOPIC, GROUP, COUNT);

    private ReplayMarker() {}

    /** The marker holds only in the topic that it names, since handlers may copy headers onto new records. */
    public static boolean isForAnotherGroup(ConsumerRecord<?, ?> record, String group) {
        String intended = HeaderText.last(record.headers(), GROUP);
        return intended != null
                && !intended.isEmpty()
                && !intended.equals(group)
                && record.topic().equals(HeaderText.last(record.headers(), TOPIC));
    }
}
