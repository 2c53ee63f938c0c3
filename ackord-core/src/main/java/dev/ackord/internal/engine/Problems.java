package dev.ackord.internal.engine;

import dev.ackord.listen.Listener;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What is wrong with a listener just now. Each problem is logged once it has lasted, and then once a minute. */
final class Problems {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final long REPEAT_NANOS = Duration.ofMinutes(1).toNanos();

    enum Kind {
        DEAD_LETTER(Duration.ZERO),
        /** Commits fail in every rebalance and failover. */
        COMMIT(Duration.ofSeconds(10)),
        START(Duration.ofSeconds(10)),
        CLUSTER(Duration.ofSeconds(10));

        private final long quietNanos;

        Kind(Duration quiet) {
            quietNanos = quiet.toNanos();
        }
    }

    record Problem(String text, long since, long logAt) {
        Duration age() {
            return Duration.ofNanos(System.nanoTime() - since);
        }
    }

    private final String group;
    private final Map<Kind, Problem> current = new ConcurrentHashMap<>();

    Problems(String group) {
        this.group = group;
    }

    void report(Kind kind, String text) {
        long now = System.nanoTime();
        Problem before = current.getOrDefault(kind, new Problem(text, now, now + kind.quietNanos));
        boolean log = now - before.logAt() >= 0;
        current.put(kind, new Problem(text, before.since(), log ? now + REPEAT_NANOS : before.logAt()));
        if (log) {
            LOG.error("Group {}: {}", group, text);
        }
    }

    void solved(Kind kind) {
        current.remove(kind);
    }

    Optional<Problem> oldest() {
        return current.values().stream().max(Comparator.comparing(Problem::age));
    }
}
