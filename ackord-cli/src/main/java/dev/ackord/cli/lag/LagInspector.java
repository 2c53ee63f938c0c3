package dev.ackord.cli.lag;

import dev.ackord.cli.kafka.Cluster;
import dev.ackord.cli.kafka.Partitions;
import dev.ackord.cli.lag.GroupView.Member;
import dev.ackord.cli.lag.LagReport.Partition;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Makes one report for each sample of a group. */
final class LagInspector implements AutoCloseable {
    private final Cluster cluster;
    private final String group;
    private final Heads heads;
    private final Sampler sampler;

    LagInspector(Cluster cluster, String group) {
        this.cluster = cluster;
        this.group = group;
        this.heads = new Heads(cluster);
        this.sampler = new Sampler(cluster, group, heads);
    }

    LagReport inspect(Duration length) throws InterruptedException {
        Sample sample = sampler.take(length);
        Map<TopicPartition, Progress> byPartition = sampler.progress(sample);
        List<Progress> progress = byPartition.values().stream()
                .sorted(Comparator.comparing(Progress::partition, Partitions.ORDER))
                .toList();
        Set<String> unchecked = unchecked(sample, progress);

        List<Cause> causes = new ArrayList<>(BrokerTrouble.find(sample));
        causes.addAll(OpenTransactions.blame(
                cluster, progress.stream().filter(Progress::waitsForTransaction).toList(), unchecked));
        causes.addAll(Diagnosis.of(sample, progress));

        RetentionClock retention = new RetentionClock(
                cluster, progress, sample.logsAfter().answerTimes().keySet(), unchecked);
        List<Partition> rows = sample.logsAfter().replicas().keySet().stream()
                .sorted(Partitions.ORDER)
                .map(partition -> row(partition, sample.last(), byPartition.get(partition), retention))
                .toList();
        long lag = rows.stream()
                .map(Partition::lag)
                .filter(Objects::nonNull)
                .mapToLong(Long::longValue)
                .sum();
        return new LagReport(
                group,
                sample.last().state().toString(),
                sample.last().members().size(),
                rounded(sample.length().toMillis() / 1000.0),
                lag,
                rows,
                causes,
                List.copyOf(unchecked));
    }

    private Set<String> unchecked(Sample sample, List<Progress> progress) {
        Set<String> unchecked = new LinkedHashSet<>();
        heads.unreadableTopics()
                .forEach(topic -> unchecked.add("The lag in seconds, and with it the time until retention.ms deletes"
                        + " records, needs Read on topic " + topic + "."));
        List<Progress> uncommitted = progress.stream()
                .filter(partition -> partition.commit() == null && partition.backlog() > 0)
                .toList();
        if (!uncommitted.isEmpty()) {
            unchecked.add("The lag is unknown where the group has never committed: "
                    + Partitions.some(Progress.partitions(uncommitted)) + ".");
        }
        if (sample.logsAfter().replicas().isEmpty()) {
            unchecked.add("The group shows no topic. Either it reads none, or seeing them needs Describe on each.");
        }
        return unchecked;
    }

    private static Partition row(
            TopicPartition partition, GroupView group, @Nullable Progress progress, RetentionClock retention) {
        Member member = group.owners().get(partition);
        String owner = member == null ? null : member.name();
        Commit commit = Commit.of(group.commits().get(partition));
        Long committed = commit == null ? null : commit.offset();
        long doneAbove = commit == null ? 0 : commit.doneAbove();
        if (progress == null) {
            return new Partition(
                    partition.topic(),
                    partition.partition(),
                    committed,
                    null,
                    null,
                    null,
                    owner,
                    null,
                    null,
                    null,
                    null,
                    doneAbove,
                    0);
        }
        Instant now = group.time();
        return new Partition(
                partition.topic(),
                partition.partition(),
                committed,
                progress.after().end(),
                progress.lag(),
                seconds(progress.age(now)),
                owner,
                rounded(progress.rateIn()),
                commit == null ? null : rounded(progress.rateOut()),
                seconds(progress.timeToCatchUp()),
                seconds(retention.timeLeft(progress, now)),
                doneAbove,
                progress.deletedUnread());
    }

    private static @Nullable Double seconds(@Nullable Duration duration) {
        return duration == null ? null : rounded(duration.toMillis() / 1000.0);
    }

    private static double rounded(double value) {
        return Math.rint(value * 10) / 10;
    }

    @Override
    public void close() {
        heads.close();
    }
}
