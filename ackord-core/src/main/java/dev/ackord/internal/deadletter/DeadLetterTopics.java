package dev.ackord.internal.deadletter;

import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;

import dev.ackord.AckordException;
import dev.ackord.internal.Topics;
import dev.ackord.internal.schedule.Failure;
import dev.ackord.internal.schedule.Task;
import dev.ackord.listen.Listener;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds or creates each topic's dead-letter topic, and addresses letters to it. */
public final class DeadLetterTopics {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final int DEFAULT_MAX_MESSAGE_BYTES = 1024 * 1024 + 12;
    /** More than a batch's own fields and the lengths of a record's parts take. */
    private static final int FRAMING_BYTES = 256;

    private record Destination(String topic, int partitions, int maxMessageBytes) {}

    private final Topics topics;
    private final String group;
    private final UnaryOperator<String> naming;
    private final Map<String, Destination> bySource = new ConcurrentHashMap<>();
    private final Set<String> warnings = ConcurrentHashMap.newKeySet();

    public DeadLetterTopics(Topics topics, String group, UnaryOperator<String> naming) {
        this.topics = topics.within(Duration.ofSeconds(15));
        this.group = group;
        this.naming = naming;
    }

    /**
     * Blocks on first use of a topic.
     *
     * @param mustFit whether to refuse a letter that is too large as it stands, and not hope for compression
     */
    public ProducerRecord<byte[], byte[]> letter(
            ConsumerRecord<byte[], byte[]> record, Failure failure, boolean mustFit) {
        Destination to = bySource.get(record.topic());
        if (to == null) {
            to = findOrCreate(record.topic());
            bySource.put(record.topic(), to);
        }
        Headers headers = DeadLetterHeaders.of(record, group, failure, true);
        if (!fits(record, headers, to)) {
            headers = DeadLetterHeaders.of(record, group, failure, false);
        }
        if (mustFit && !fits(record, headers, to)) {
            throw new AckordException("It is larger than max.message.bytes of " + to.topic() + ". Raise that.");
        }
        return new ProducerRecord<>(
                to.topic(), record.partition() % to.partitions(), record.key(), record.value(), headers);
    }

    /** After a failed write: the topic may have been deleted or changed. */
    public void forget(String source) {
        bySource.remove(source);
    }

    private static boolean fits(ConsumerRecord<byte[], byte[]> record, Headers headers, Destination to) {
        return Task.sizeOf(record.key(), record.value(), headers) + FRAMING_BYTES <= to.maxMessageBytes();
    }

    private Destination findOrCreate(String source) {
        String name = naming.apply(source);
        if (topics.partitionCount(name).isPresent() || !create(name, source)) {
            Stream.concat(topics.weakness(name).stream(), topics.forgetfulness(name).stream())
                    .filter(warnings::add)
                    .forEach(weakness -> LOG.warn("{} Dead letters go there all the same.", weakness));
        }
        return new Destination(
                name,
                topics.existing(name).partitions().size(),
                topics.maxMessageBytes(name).orElse(Integer.MAX_VALUE));
    }

    private boolean create(String name, String source) {
        int sourcePartitions = topics.partitionCount(source).orElse(1);
        long largest = (long) topics.maxMessageBytes(source).orElse(DEFAULT_MAX_MESSAGE_BYTES) + DeadLetterHeaders.ROOM;
        Map<String, String> config = new HashMap<>(Topics.KEEP_EVERYTHING);
        config.put(MAX_MESSAGE_BYTES_CONFIG, Long.toString(Math.min(largest, Integer.MAX_VALUE)));
        return topics.createDurable(name, sourcePartitions, config);
    }
}
