package dev.ackord.cli.doctor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/**
 * Judges a consumer group by its commits.
 *
 * @param logs the offsets in every partition of the topics that some group reads
 */
record GroupAudit(String group, boolean isEmpty, Map<TopicPartition, Long> committed, Map<TopicPartition, Range> logs) {
    private static final int MAX_PARTITIONS_NAMED = 5;

    record Range(long start, long end) {}

    List<Finding> check() {
        List<Finding> findings = new ArrayList<>();
        report(
                findings,
                Rule.OFFSET_OUT_OF_RANGE,
                (partition, log) -> committed.getOrDefault(partition, log.start()) < log.start(),
                "Records were deleted before the group committed them, in %s. It resumes wherever auto.offset.reset says.",
                "Raise the topic's retention, and let `ackord lag` say why the group is behind.");
        report(
                findings,
                Rule.OFFSET_OUT_OF_RANGE,
                (partition, log) -> committed.getOrDefault(partition, log.end()) > log.end(),
                "The group's offset is past the end of %s, as after a truncation. It may skip the records that come next.",
                "Reset the group's offsets with kafka-consumer-groups.sh.");
        Set<String> topics =
                committed.keySet().stream().map(TopicPartition::topic).collect(Collectors.toSet());
        report(
                findings,
                Rule.PARTITION_WITHOUT_COMMIT,
                (partition, log) -> topics.contains(partition.topic())
                        && !committed.containsKey(partition)
                        && log.end() > log.start(),
                "The group has no offset in %s. With auto.offset.reset=latest it skips the records there.",
                "Use auto.offset.reset=earliest.");
        report(
                findings,
                Rule.ABANDONED_GROUP,
                (partition, log) -> isEmpty && committed.getOrDefault(partition, log.end()) < log.end(),
                "The group has no members, and is behind in %s. Its offsets expire after offsets.retention.minutes.",
                "Start its consumers, or delete the group.");
        return findings;
    }

    private void report(
            List<Finding> findings, Rule rule, BiPredicate<TopicPartition, Range> test, String message, String fix) {
        List<String> partitions = logs.entrySet().stream()
                .filter(entry -> test.test(entry.getKey(), entry.getValue()))
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing(TopicPartition::topic).thenComparing(TopicPartition::partition))
                .map(TopicPartition::toString)
                .toList();
        if (!partitions.isEmpty()) {
            findings.add(rule.at(
                    Place.inCluster("group " + group),
                    null,
                    message.replace("%s", Report.some(partitions, MAX_PARTITIONS_NAMED)),
                    fix));
        }
    }
}
