package dev.ackord.cli.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.Json;
import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.Groups;
import dev.ackord.cli.kafka.RangeReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * What earlier replays of one dead-letter topic have sent. Each selection has a consumer group of its own, whose
 * commits say how far it got and, in their metadata, what it selected. So replays whose filters overlap do not repeat
 * each other either.
 */
final class ReplayHistory {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<TopicPartition, List<Mark>> marks = new HashMap<>();

    private record Mark(Selection selection, long nextOffset) {}

    ReplayHistory(Cluster cluster, String topic) {
        Groups groups = new Groups(cluster);
        List<String> ours = groups.names().stream()
                .filter(name -> name.startsWith(prefix(topic) + "-"))
                .toList();
        groups.commits(ours)
                .forEach((group, commits) -> commits.forEach((partition, commit) -> {
                    if (partition.topic().equals(topic)) {
                        marks.computeIfAbsent(partition, none -> new ArrayList<>())
                                .add(mark(group, commit));
                    }
                }));
    }

    /** The transactional id of the topic's replays, and the start of the names of their groups. */
    static String prefix(String topic) {
        return "ackord-replay-" + topic;
    }

    static String group(String topic, Selection selection) {
        return prefix(topic) + "-" + UUID.nameUUIDFromBytes(metadata(selection).getBytes(UTF_8));
    }

    static String metadata(Selection selection) {
        return Json.writeLine(selection);
    }

    boolean hasSent(DeadLetter letter) {
        return marks.getOrDefault(RangeReader.partitionOf(letter.record()), List.of()).stream()
                .anyMatch(mark -> letter.record().offset() < mark.nextOffset()
                        && mark.selection().includes(letter));
    }

    private static Mark mark(String group, OffsetAndMetadata commit) {
        try {
            return new Mark(JSON.readValue(commit.metadata(), Selection.class), commit.offset());
        } catch (JsonProcessingException e) {
            throw CliException.refused("The commits of group " + group + " no longer say what it replayed. Delete"
                    + " that group with kafka-consumer-groups.sh; its letters will then be sent again.");
        }
    }
}
