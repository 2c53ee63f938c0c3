package dev.ackord.internal.schedule;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * What one commit must store.
 *
 * @param staged the tasks whose outputs belong in the same transaction, in the order in which to send them
 */
public record Commit(Map<TopicPartition, OffsetAndMetadata> offsets, List<Task> staged) {}
