package dev.ackord.internal.engine;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ackord.internal.Problems;
import dev.ackord.internal.offsets.TopicMark;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Notices a topic that was deleted and created again. The consumer does not: if the new log has grown past its position,
 * it reads on from there. Being the only regular question to the cluster, it also shows when that is out of reach.
 */
final class TopicWatch {
    private static final Problems.Kind PROBLEM = new Problems.Kind("cluster", Duration.ofSeconds(10));
    private static final int INTERVAL_SECONDS = 5;
    private static final int PATIENCE_SECONDS = 2;

    private final Admin admin;
    private final Problems problems;
    private final Set<String> topics;
    private final Map<String, Uuid> ids = new ConcurrentHashMap<>();
    /** A broker that lags may still report one of these. */
    private final Set<Uuid> deletedIds = ConcurrentHashMap.newKeySet();

    private final Set<String> recreated = ConcurrentHashMap.newKeySet();
    private final Map<String, String> unavailable = new ConcurrentHashMap<>();
    private final Set<String> named;
    private volatile @Nullable String clusterId;
    private long nextCheck;

    TopicWatch(Admin admin, Problems problems, Collection<String> named) {
        this.admin = admin;
        this.problems = problems;
        this.named = Set.copyOf(named);
        this.topics = new HashSet<>(named);
    }

    void checkIfDue(long now) {
        if (now >= nextCheck) {
            nextCheck = now + SECONDS.toNanos(INTERVAL_SECONDS);
            ask(topics);
        }
    }

    /** Checks these topics now, waits a little for the answer, and watches them from here on. */
    void check(Set<String> these) throws InterruptedException {
        topics.addAll(these);
        var unused = ask(these).await(PATIENCE_SECONDS, SECONDS);
    }

    TopicMark markOf(String topic) {
        String cluster = clusterId;
        Uuid id = ids.get(topic);
        return cluster == null || id == null ? TopicMark.UNKNOWN : TopicMark.of(cluster, id.toString());
    }

    /** Names each re-creation once. */
    @Nullable
    String nextRecreated() {
        String topic = recreated.isEmpty() ? null : recreated.iterator().next();
        if (topic != null) {
            recreated.remove(topic);
        }
        return topic;
    }

    private CountDownLatch ask(Set<String> these) {
        boolean asksCluster = clusterId == null;
        CountDownLatch answers = new CountDownLatch(these.size() + (asksCluster ? 1 : 0));
        if (asksCluster) {
            DescribeClusterOptions options = new DescribeClusterOptions().timeoutMs(INTERVAL_SECONDS * 1000);
            var unused = admin.describeCluster(options).clusterId().whenComplete((id, failure) -> {
                if (id != null) {
                    clusterId = id;
                }
                answers.countDown();
            });
        }
        DescribeTopicsOptions options = new DescribeTopicsOptions().timeoutMs(INTERVAL_SECONDS * 1000);
        admin.describeTopics(Set.copyOf(these), options).topicNameValues().forEach((topic, answer) -> {
            var unused = answer.whenComplete((description, failure) -> {
                note(topic, description, failure);
                answers.countDown();
            });
        });
        return answers;
    }

    private void noteId(String topic, Uuid id) {
        Uuid before = deletedIds.contains(id) ? null : ids.put(topic, id);
        if (before != null && !before.equals(id)) {
            deletedIds.add(before);
            recreated.add(topic);
        }
    }

    private void note(String topic, @Nullable TopicDescription description, @Nullable Throwable failure) {
        unavailable.remove(topic);
        if (description != null) {
            noteId(topic, description.topicId());
        } else if (!(failure instanceof UnknownTopicOrPartitionException)) {
            unavailable.put(topic, "Kafka does not answer about topic " + topic + ": " + failure);
        } else if (named.contains(topic)) {
            unavailable.put(topic, "Topic " + topic + " does not exist. Check its name, or create it.");
        }
        unavailable.values().stream()
                .findAny()
                .ifPresentOrElse(text -> problems.report(PROBLEM, text), () -> problems.solved(PROBLEM));
    }
}
