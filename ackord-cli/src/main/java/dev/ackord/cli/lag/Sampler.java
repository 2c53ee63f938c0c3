package dev.ackord.cli.lag;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.Suggestions;
import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.Groups;
import dev.ackord.cli.lag.GroupView.Member;
import dev.ackord.cli.lag.LogView.Offsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Watches a group from outside. */
final class Sampler {
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);
    private static final int MOST_LOOKS = 120;

    private final Cluster cluster;
    private final Groups groups;
    private final String group;
    private final Heads heads;

    /** Kept, because a group in the middle of a rebalance shows no assignment. */
    private final Set<String> topics = new HashSet<>();

    private final Map<TopicPartition, Sighting> firstSightings = new HashMap<>();

    /** When a commit was first seen under its present owner. */
    private record Sighting(long offset, @Nullable Member owner, Instant time) {}

    Sampler(Cluster cluster, String group, Heads heads) {
        this.cluster = cluster;
        this.groups = new Groups(cluster);
        this.group = group;
        this.heads = heads;
    }

    Sample take(Duration length) throws InterruptedException {
        List<GroupView> views = new ArrayList<>(List.of(look()));
        Instant end = Instant.now().plus(length);
        LogView before = LogView.take(cluster, topics);
        heads.update(views.get(0), before);
        long pause = Math.max(LOOK_EVERY.toMillis(), length.toMillis() / MOST_LOOKS);
        do {
            Thread.sleep(Math.max(
                    0, Math.min(pause, Duration.between(Instant.now(), end).toMillis() + 1)));
            views.add(look());
        } while (Instant.now().isBefore(end));
        Sample sample = new Sample(views, before, LogView.take(cluster, topics));
        heads.update(sample.last(), sample.logsAfter());
        return sample;
    }

    /** One entry for each partition whose leader answered at the end of the sample. */
    Map<TopicPartition, Progress> progress(Sample sample) {
        Map<TopicPartition, Progress> progress = new HashMap<>();
        GroupView last = sample.last();
        sample.logsAfter().offsets().forEach((partition, after) -> {
            Offsets before = sample.logsBefore().offsets().getOrDefault(partition, after);
            Sighting sighting = firstSightings.get(partition);
            progress.put(
                    partition,
                    new Progress(
                            partition,
                            last.owners().get(partition),
                            before,
                            after,
                            Commit.of(sample.first().commits().get(partition)),
                            Commit.of(last.commits().get(partition)),
                            heads.of(partition).orElse(null),
                            heads.nothingToRead(partition),
                            sighting == null ? Duration.ZERO : Duration.between(sighting.time(), last.time()),
                            sample.commitsSeen(partition),
                            sample.length()));
        });
        return progress;
    }

    private GroupView look() {
        ConsumerGroupDescription described = groups.describe(group)
                .orElseThrow(() -> CliException.badInput(
                        "There is no group '" + group + "'." + Suggestions.didYouMean(group, groups.names())));
        GroupView view = GroupView.of(described, groups.commits(group));
        topics.addAll(view.topics());
        view.commits()
                .forEach((partition, commit) -> firstSightings.merge(
                        partition,
                        new Sighting(commit.offset(), view.owners().get(partition), view.time()),
                        (old, now) ->
                                old.offset() == now.offset() && Objects.equals(old.owner(), now.owner()) ? old : now));
        return view;
    }
}
