package dev.ackord.cli.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ackord.Ackord;
import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.Json;
import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.RangeReader;
import dev.ackord.internal.Clients;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.TopicConfig;

/**
 * What earlier replays of one dead-letter topic have sent: for each partition and selection, how far they got. So
 * replays whose filters overlap do not repeat each other either. It is kept in a compacted topic, because a group's
 * commits expire long before dead letters do.
 */
final class ReplayHistory {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final LetterTopic letters;
    private final Map<Integer, Map<Selection, Long>> nextOffsets = new HashMap<>();

    /** The key of a history record. The id tells a re-created dead-letter topic from the old one. */
    private record Mark(String topicId, int partition, Selection selection) {}

    ReplayHistory(Cluster cluster, LetterTopic letters) {
        this.letters = letters;
        cluster.findTopic(topic(letters)).ifPresent(history -> {
            try (RangeReader reader = RangeReader.forScans(cluster)) {
                reader.forEach(cluster.readableRanges(Cluster.partitionsOf(history)), this::recall);
            }
        });
    }

    /** The name of the history's topic, which is also the transactional id of whoever writes to it. */
    static String topic(LetterTopic letters) {
        return "ackord-replay-" + letters.name();
    }

    static void createIfMissing(Cluster cluster, LetterTopic letters) {
        if (cluster.findTopic(topic(letters)).isEmpty()) {
            try (Ackord ackord = Ackord.connect(cluster.settings())) {
                var compacted = Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
                Clients.of(ackord).topics().createDurable(topic(letters), 1, compacted);
            }
        }
    }

    boolean hasSent(DeadLetter letter) {
        return nextOffsets.getOrDefault(letter.record().partition(), Map.of()).entrySet().stream()
                .anyMatch(mark -> letter.record().offset() < mark.getValue()
                        && mark.getKey().includes(letter));
    }

    /** Says that all of the selection below {@code nextOffset} has been sent. */
    ProducerRecord<byte[], byte[]> entry(Selection selection, int partition, long nextOffset) {
        String key = Json.writeLine(new Mark(letters.id(), partition, selection));
        return new ProducerRecord<>(
                topic(letters), key.getBytes(UTF_8), Long.toString(nextOffset).getBytes(UTF_8));
    }

    private void recall(ConsumerRecord<byte[], byte[]> entry) {
        try {
            Mark mark = JSON.readValue(Objects.requireNonNullElse(entry.key(), new byte[0]), Mark.class);
            long nextOffset = JSON.readValue(Objects.requireNonNullElse(entry.value(), new byte[0]), Long.class);
            if (letters.id().equals(mark.topicId())) {
                nextOffsets
                        .computeIfAbsent(mark.partition(), none -> new HashMap<>())
                        .put(mark.selection(), nextOffset);
            }
        } catch (IOException e) {
            throw CliException.refused("Offset " + entry.offset() + " of " + entry.topic() + " was not written by this"
                    + " version of ackord dlq replay. Use a newer one, or delete that topic to forget all replays.");
        }
    }
}
