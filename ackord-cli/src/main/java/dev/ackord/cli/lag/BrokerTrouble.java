package dev.ackord.cli.lag;

import dev.ackord.cli.common.Durations;
import dev.ackord.cli.kafka.Partitions;
import dev.ackord.cli.lag.Cause.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;

/** Finds partitions that are offline or under-replicated, and leaders that are slow to answer. */
final class BrokerTrouble {
    private static final Duration SLOW = Duration.ofSeconds(2);

    private final Sample sample;
    private final LogView logs;

    private BrokerTrouble(Sample sample) {
        this.sample = sample;
        this.logs = sample.logsAfter();
    }

    static List<Cause> find(Sample sample) {
        BrokerTrouble trouble = new BrokerTrouble(sample);
        List<Cause> causes = new ArrayList<>();
        trouble.missingReplicas(
                        info -> LogView.leaderOf(info).isEmpty(),
                        "Offline, with no leader",
                        "Bring those brokers back. Until then nobody can read or write these partitions.")
                .ifPresent(causes::add);
        trouble.missingReplicas(
                        info -> LogView.leaderOf(info).isPresent()
                                && info.isr().size() < info.replicas().size(),
                        "Under-replicated",
                        "Check those brokers. Below min.insync.replicas, writes fail or stay hidden from consumers.")
                .ifPresent(causes::add);
        new TreeMap<>(trouble.logs.answerTimes())
                .forEach((broker, time) -> trouble.slowLeader(broker, time).ifPresent(causes::add));
        return causes;
    }

    private Optional<Cause> missingReplicas(Predicate<TopicPartitionInfo> affected, String state, String next) {
        List<TopicPartition> partitions = where(affected);
        if (partitions.isEmpty()) {
            return Optional.empty();
        }
        Set<Integer> brokers = new TreeSet<>();
        logs.replicas().values().stream()
                .filter(affected)
                .forEach(info -> info.replicas().stream()
                        .filter(replica ->
                                LogView.leaderOf(info).isEmpty() || !info.isr().contains(replica))
                        .map(Node::id)
                        .forEach(brokers::add));
        String evidence =
                state + ": " + Partitions.some(partitions) + ". The missing replicas are on brokers " + brokers + ".";
        return Optional.of(Cause.of(Kind.BROKER, partitions, evidence, next));
    }

    /** One slow answer may be a new connection or a pause on this machine, so it takes two, or none at all. */
    private Optional<Cause> slowLeader(int broker, Duration time) {
        List<TopicPartition> led = where(info -> LogView.leaderOf(info).equals(Optional.of(broker)));
        boolean silent = !logs.offsets().keySet().containsAll(led);
        Duration earlier = sample.logsBefore().answerTimes().getOrDefault(broker, Duration.ZERO);
        if (!silent && (time.compareTo(SLOW) < 0 || earlier.compareTo(SLOW) < 0)) {
            return Optional.empty();
        }
        String behaviour = silent ? " did not answer in time" : " took " + Durations.format(time) + " to answer";
        return Optional.of(Cause.of(
                Kind.BROKER,
                led,
                "Broker " + broker + behaviour + ". It leads " + Partitions.some(led) + ".",
                "Check that broker's process, disks and network."));
    }

    private List<TopicPartition> where(Predicate<TopicPartitionInfo> condition) {
        return logs.replicas().entrySet().stream()
                .filter(entry -> condition.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
