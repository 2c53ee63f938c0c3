package dev.ackord.cli.doctor;

import dev.ackord.cli.kafka.Partitions;
import dev.ackord.cli.kafka.RangeReader.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.apache.kafka.common.TopicPartition;

/**
 * Judges a consumer group by its commits.
 *
 * @param logs by topic, the offsets in every partition of the topics that some group reads
 */
record GroupAudit(
        String group,
        boolean isEmpty,
        Map<TopicPartition, Long> committed,
        Map<String, Map<TopicPartition, Range>> logs) {
    List<Finding> check() {
        List<Finding> findings = new ArrayList<>();
        report(
                findings,
                Rule.OFFSET_OUT_OF_RANGE,
                (partition, log) -> committed.getOrDefault(partition, log.from()) < log.from(),
                "Records were deleted before the group committed them, in %s. It resumes wherever auto.offset.reset says.",
                "Raise the topic's retention, and let `ackord lag` say why the group is behind.");
        report(
                findings,
                Rule.OFFSET_OUT_OF_RANGE,
                (partition, log) -> committed.getOrDefault(partition, log.to()) > log.to(),
                "The group's offset is past the end of %s, as after a truncation. It may skip the records that come next.",
                "Reset the group's offsets with kafka-consumer-groups.sh.");
        report(
                findings,
                Rule.PARTITION_WITHOUT_COMMIT,
                (partition, log) -> !committed.containsKey(partition) && log.to() > log.from(),
                "The group has no offset in %s. With auto.offset.reset=latest it skips the records there.",
                "Use auto.offset.reset=earliest.");
        report(
                findings,
                Rule.ABANDONED_GROUP,
                (partition, log) -> isEmpty && committed.getOrDefault(partition, log.to()) < log.to(),
                "The group has no members, and is behind in %s. Its offsets expire after offsets.retention.minutes.",
                "Start its consumers, or delete the group.");
        return findings;
    }

    private void report(
            List<Finding> findings, Rule rule, BiPredicate<TopicPartition, Range> test, String message, String fix) {
        List<TopicPartition> partitions = committed.keySet().stream()
                .map(TopicPartition::topic)
                .distinct()
                .flatMap(topic -> logs.getOrDefault(topic, Map.of()).entrySet().stream())
                .filter(entry -> test.test(entry.getKey(), entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        if (!partitions.isEmpty()) {
            findings.add(rule.at(
                    Place.inCluster("group " + group), null, message.replace("%s", Partitions.some(partitions)), fix));
        }
    }
}
