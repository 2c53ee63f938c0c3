package dev.ackord.internal;

import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** What is wrong with a listener or a relay just now. Each problem is logged once it has lasted, then once a minute. */
public final class Problems {
    private static final long REPEAT_NANOS = Duration.ofMinutes(1).toNanos();

    /** Reports of one kind are one problem, whatever their texts. It is not logged while it is younger than quiet. */
    public record Kind(String name, Duration quiet) {}

    public record Problem(String text, long since, long reportedAt, long logAt) {
        public Duration age() {
            return Duration.ofNanos(System.nanoTime() - since);
        }
    }

    private final Consumer<String> log;
    private final Map<Kind, Problem> current = new ConcurrentHashMap<>();

    public Problems(Consumer<String> log) {
        this.log = log;
    }

    public void report(Kind kind, String text) {
        long now = System.nanoTime();
        Problem before = current.getOrDefault(
                kind, new Problem(text, now, now, now + kind.quiet().toNanos()));
        boolean due = now - before.logAt() >= 0;
        current.put(kind, new Problem(text, before.since(), now, due ? now + REPEAT_NANOS : before.logAt()));
        if (due) {
            log.accept(text);
        }
    }

    public void solved(Kind kind) {
        current.remove(kind);
    }

    /** Takes every problem as solved that has not been reported for that long. */
    public void expire(Duration silence) {
        long now = System.nanoTime();
        current.values().removeIf(problem -> now - problem.reportedAt() > silence.toNanos());
    }

    public Optional<Problem> oldest() {
        return current.values().stream().min(Comparator.comparingLong(Problem::since));
    }

    public Optional<Problem> lastReported() {
        return current.values().stream().max(Comparator.comparingLong(Problem::reportedAt));
    }
}
