package dev.ackord.cli.lag;

import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.RangeReader;
import dev.ackord.cli.kafka.RangeReader.Head;
import dev.ackord.cli.kafka.RangeReader.Range;
import dev.ackord.cli.lag.LogView.Offsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicAuthorizationException;

/** Looks up the oldest unread record of each partition, and remembers it for as long as the commit stands still. */
final class Heads implements AutoCloseable {
    private final Cluster cluster;
    private final Map<TopicPartition, Range> searched = new HashMap<>();
    private final Map<TopicPartition, Optional<Head>> found = new HashMap<>();
    private final Set<String> unreadableTopics = new TreeSet<>();
    private RangeReader reader;

    Heads(Cluster cluster) {
        this.cluster = cluster;
        this.reader = RangeReader.forHeads(cluster);
    }

    void update(GroupView group, LogView logs) {
        Map<TopicPartition, Range> wanted = new HashMap<>();
        group.commits().forEach((partition, commit) -> {
            Offsets log = logs.offsets().get(partition);
            if (log != null) {
                wanted.put(partition, new Range(Math.max(commit.offset(), log.start()), log.stableEnd()));
            }
        });
        Set<TopicPartition> current = new HashSet<>(wanted.keySet());
        current.removeIf(partition -> !isCurrent(partition, wanted));
        found.keySet().retainAll(current);
        wanted.keySet().removeAll(current);
        search(wanted);
    }

    private boolean isCurrent(TopicPartition partition, Map<TopicPartition, Range> wanted) {
        Range before = searched.get(partition);
        Range now = wanted.get(partition);
        return before != null
                && now != null
                && before.from() == now.from()
                && of(partition).isPresent();
    }

    private void search(Map<TopicPartition, Range> ranges) {
        ranges.keySet().removeIf(partition -> unreadableTopics.contains(partition.topic()));
        try {
            found.putAll(reader.heads(ranges));
            searched.putAll(ranges);
        } catch (TopicAuthorizationException denied) {
            if (!unreadableTopics.addAll(denied.unauthorizedTopics())) {
                throw denied;
            }
            // The old reader may hold more refusals that it has yet to throw.
            reader.close();
            reader = RangeReader.forHeads(cluster);
            search(ranges);
        } catch (RetriableException brokerTrouble) {
            // The ages stay unknown, and the diagnosis names the broker.
        }
    }

    Optional<Head> of(TopicPartition partition) {
        return found.getOrDefault(partition, Optional.empty());
    }

    /** Whether it is certain that nothing but transaction markers and aborted records can be read next. */
    boolean nothingToRead(TopicPartition partition) {
        return found.containsKey(partition) && of(partition).isEmpty();
    }

    Set<String> unreadableTopics() {
        return unreadableTopics;
    }

    @Override
    public void close() {
        reader.close();
    }
}
