package dev.ackord.internal;

import dev.ackord.AckordException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** Counts a cluster's brokers. Every call blocks. */
record Brokers(Admin admin, Answers answers) {
    Collection<Node> live() {
        return answers.await("list the brokers", admin.describeCluster().nodes());
    }

    /** Those that are down count too. */
    boolean areAtLeast(int count) {
        Set<Integer> ids = new HashSet<>();
        live().forEach(broker -> ids.add(broker.id()));
        if (ids.size() < count) {
            registered().forEach(broker -> ids.add(broker.id()));
        }
        return ids.size() >= count;
    }

    private Collection<Node> registered() {
        try {
            DescribeClusterOptions options = new DescribeClusterOptions().includeFencedBrokers(true);
            return answers.await(
                    "list the brokers", admin.describeCluster(options).nodes());
        } catch (NoSuchMethodError olderClient) {
            return withReplicas();
        } catch (AckordException e) {
            if (e.getCause() instanceof UnsupportedVersionException) {
                return withReplicas();
            }
            throw e;
        }
    }

    /** Before Kafka 4.0, a broker that is down shows only in the replica lists. */
    private Collection<Node> withReplicas() {
        ListTopicsOptions internalToo = new ListTopicsOptions().listInternal(true);
        Set<String> names =
                answers.await("list the topics", admin.listTopics(internalToo).names());
        return admin.describeTopics(names).topicNameValues().values().stream()
                .flatMap(answer -> answers.unlessMissing("describe the topics", answer).stream())
                .flatMap(topic -> topic.partitions().stream())
                .flatMap(partition -> partition.replicas().stream())
                .toList();
    }
}
