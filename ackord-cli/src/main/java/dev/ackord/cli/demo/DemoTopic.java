package dev.ackord.cli.demo;

import static dev.ackord.cli.kafka.Cluster.await;
import static dev.ackord.cli.kafka.Cluster.unless;

import dev.ackord.Ackord;
import dev.ackord.AckordException;
import dev.ackord.cli.common.CliException;
import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.Groups;
import dev.ackord.cli.kafka.RangeReader;
import dev.ackord.cli.kafka.RangeReader.Range;
import dev.ackord.inbox.EventId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** One run's topic, its dead-letter topic and its group, all under a fresh name. */
final class DemoTopic {
    static final int PARTITIONS = 6;

    private final Cluster cluster;
    private final String name;

    DemoTopic(Cluster cluster, String name) {
        this.cluster = cluster;
        this.name = name;
    }

    /** Creates the topics, and has {@code removal} delete each thing that this run brings about. */
    void create(Ackord ackord, Consumer<AutoCloseable> removal) {
        for (String topic : List.of(name, deadLetterTopic())) {
            if (!create(ackord, topic)) {
                throw CliException.refused("The topic " + topic + " exists already. Run the demo again.");
            }
            removal.accept(
                    () -> await(cluster.admin().deleteTopics(List.of(topic)).all()));
        }
        removal.accept(this::deleteGroup);
    }

    private static boolean create(Ackord ackord, String topic) {
        try {
            return ackord.createTopic(topic, PARTITIONS);
        } catch (AckordException e) {
            throw ExceptionUtils.indexOfType(e, AuthorizationException.class) >= 0
                    ? CliException.denied("this user may not create the topic '" + topic + "'.", e)
                    : e;
        }
    }

    /** The records that the group has committed. Offsets have no gaps here, since nobody uses transactions. */
    long committed() {
        return new Groups(cluster)
                .commits(name).values().stream()
                        .mapToLong(OffsetAndMetadata::offset)
                        .sum();
    }

    Set<String> deadLetterIds() {
        Map<TopicPartition, Range> everything =
                cluster.readableRanges(Cluster.partitionsOf(cluster.topic(deadLetterTopic())));
        Set<String> ids = new HashSet<>();
        try (RangeReader reader = RangeReader.forScans(cluster)) {
            reader.forEach(
                    everything, letter -> ids.add(EventId.header("eventId").of(letter)));
        }
        return ids;
    }

    private String deadLetterTopic() {
        return name + "-dlt";
    }

    /** The killed listeners are still members, and a group with members cannot be deleted. */
    private void deleteGroup() {
        boolean hasMembers = new Groups(cluster)
                .describe(name)
                .filter(group -> !group.members().isEmpty())
                .isPresent();
        if (hasMembers) {
            await(cluster.admin()
                    .removeMembersFromConsumerGroup(name, new RemoveMembersFromConsumerGroupOptions())
                    .all());
        }
        unless(
                GroupIdNotFoundException.class,
                cluster.admin().deleteConsumerGroups(List.of(name)).all());
    }
}
