package dev.ackord.cli.doctor;

import static dev.ackord.cli.doctor.BrokerRules.MIN_ISR;
import static dev.ackord.cli.doctor.BrokerRules.UNCLEAN;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartitionInfo;
import org.jspecify.annotations.Nullable;

/** Judges a topic by its weakest partition. Its {@code config} is empty if it may not be read. */
record TopicAudit(TopicDescription topic, Optional<Config> config) {

    /**
     * How many brokers a topic can lose. What depends on a setting that may not be read is null.
     *
     * @param writesSurvive with no more than these lost now, {@code acks=all} still succeeds
     * @param dataSurvives these may always be lost with their disks, since a write needs one copy more
     * @param dataSurvivesNow the same while the replicas that are in sync now stay so
     */
    record Tolerance(
            String topic,
            int partitions,
            int replicas,
            int inSync,
            @Nullable Integer minInSync,
            @Nullable Boolean writable,
            @Nullable Integer writesSurvive,
            @Nullable Integer dataSurvives,
            int dataSurvivesNow) {}

    Tolerance tolerance() {
        Optional<Integer> spare =
                minInSync().map(min -> least(partition -> inSync(partition) - needed(partition, min)));
        return new Tolerance(
                topic.name(),
                topic.partitions().size(),
                replicas(),
                least(TopicAudit::inSync),
                minInSync().orElse(null),
                spare.map(count -> count >= 0).orElse(null),
                replicas() == 1
                        ? Integer.valueOf(0)
                        : spare.map(count -> Math.max(0, count)).orElse(null),
                replicas() == 1 || isUnclean()
                        ? Integer.valueOf(0)
                        : minInSync().map(min -> Math.min(min, replicas()) - 1).orElse(null),
                Math.max(0, least(TopicAudit::inSync) - 1));
    }

    List<Finding> check() {
        List<Finding> findings = new ArrayList<>();
        replication().ifPresent(findings::add);
        health().ifPresent(findings::add);
        minInSync()
                .filter(min -> min > replicas())
                .ifPresent(min -> findings.add(Rule.MIN_ISR_ABOVE_REPLICAS.at(
                        place(),
                        MIN_ISR,
                        MIN_ISR + "=" + min
                                + " is above the number of replicas. Kafka then asks for the smaller number, without an error.",
                        "Use three replicas and min.insync.replicas=2.")));
        if (isUnclean()) {
            findings.add(BrokerRules.uncleanElection(place()));
        }
        return findings;
    }

    private Optional<Finding> replication() {
        if (replicas() == 1) {
            return Optional.of((topic.isInternal() ? Rule.WEAK_INTERNAL_TOPIC : Rule.SINGLE_REPLICA)
                    .at(
                            place(),
                            "replication.factor",
                            "The topic has one copy, whatever acks says. It is out of reach while that broker is down, and lost with its disk.",
                            "Give each partition three replicas with kafka-reassign-partitions.sh."));
        }
        if (minInSync().equals(Optional.of(1))) {
            return Optional.of((topic.isInternal() ? Rule.WEAK_INTERNAL_TOPIC : Rule.MIN_ISR_1)
                    .at(
                            place(),
                            MIN_ISR,
                            "With min.insync.replicas=1, acks=all succeeds when the leader alone is in sync. Those records are lost with its disk.",
                            "Set min.insync.replicas=2 with kafka-configs.sh, on three replicas."));
        }
        return minInSync()
                .filter(min -> min == replicas())
                .map(min -> Rule.NO_SPARE_REPLICA.at(
                        place(),
                        MIN_ISR,
                        MIN_ISR + "=" + min
                                + " equals the number of replicas, so writes stop whenever one broker restarts.",
                        "Use one more replica than min.insync.replicas."));
    }

    private Optional<Finding> health() {
        String fix = "Bring back the brokers that are down or behind.";
        if (least(TopicAudit::inSync) == 0) {
            return Optional.of(Rule.OFFLINE.at(
                    place(),
                    null,
                    "A partition has no leader, so it can be neither written nor read.",
                    "Bring back its last leader with its disk. An unclean election would lose records."));
        }
        if (Boolean.FALSE.equals(tolerance().writable())) {
            return Optional.of(Rule.BELOW_MIN_ISR.at(
                    place(), MIN_ISR, "A partition has too few replicas in sync, so writes with acks=all fail.", fix));
        }
        if (topic.partitions().stream()
                .anyMatch(partition -> inSync(partition) < partition.replicas().size())) {
            return Optional.of(Rule.UNDER_REPLICATED.at(
                    place(),
                    null,
                    "A partition has replicas out of sync, so its newest records have fewer copies than planned.",
                    fix));
        }
        return Optional.empty();
    }

    private Place place() {
        return Place.inCluster("topic " + topic.name());
    }

    private int replicas() {
        return least(partition -> partition.replicas().size());
    }

    private boolean isUnclean() {
        return value(UNCLEAN).map(Boolean::parseBoolean).orElse(false);
    }

    private Optional<Integer> minInSync() {
        return value(MIN_ISR).map(Integer::valueOf);
    }

    private Optional<String> value(String key) {
        return config.map(entries -> entries.get(key)).map(ConfigEntry::value);
    }

    private int least(ToIntFunction<TopicPartitionInfo> measure) {
        return topic.partitions().stream().mapToInt(measure).min().orElse(0);
    }

    /** A broker never asks for more copies than a partition has replicas. */
    private static int needed(TopicPartitionInfo partition, int minInSync) {
        return Math.min(minInSync, partition.replicas().size());
    }

    /** A dead leader may stay listed as in sync. */
    private static int inSync(TopicPartitionInfo partition) {
        return partition.leader() == null || partition.leader().isEmpty()
                ? 0
                : partition.isr().size();
    }
}
