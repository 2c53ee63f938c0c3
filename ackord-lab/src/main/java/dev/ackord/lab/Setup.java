package dev.ackord.lab;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** One way to meet a scenario's fault: the settings, the story, and the counts that should come of it. */
public final class Setup {
    /** A risky or custom run uses a plain producer. A safe one has Ackord create its topic and publish. */
    public enum Kind {
        RISKY,
        SAFE,
        CUSTOM;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private record Range(int least, int most) {
        boolean contains(int count) {
            return least <= count && count <= most;
        }

        @Override
        public String toString() {
            if (most == Integer.MAX_VALUE) {
                return "at least " + least;
            }
            return least == most ? String.valueOf(least) : least + " to " + most;
        }
    }

    private final Kind kind;
    private boolean usesAckord;
    private final String label;
    private final Consumer<Run> story;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final Map<Measure, Range> expected = new EnumMap<>(Measure.class);

    /** Unless told otherwise, a run must get something acknowledged and do no harm. */
    private Setup(Kind kind, String label, Consumer<Run> story) {
        this.kind = kind;
        this.usesAckord = kind == Kind.SAFE;
        this.label = label;
        this.story = story;
        expectAtLeast(1, Measure.ACKNOWLEDGED);
        Measure.HARMS.forEach(harm -> expect(0, harm));
    }

    public static Setup risky(String label, Consumer<Run> story) {
        return new Setup(Kind.RISKY, label, story);
    }

    public static Setup safe(String label, Consumer<Run> story) {
        return new Setup(Kind.SAFE, label, story).expect(0, Measure.FAILED);
    }

    /** The key begins with {@code producer.}, {@code consumer.} or {@code topic.}. */
    public Setup set(String key, Object value) {
        settings.put(key, value.toString());
        return this;
    }

    /** For a safe set-up that needs no Ackord. */
    public Setup withPlainProducer() {
        usesAckord = false;
        return this;
    }

    public Setup expect(int count, Measure measure) {
        return expectBetween(count, count, measure);
    }

    public Setup expectAtLeast(int least, Measure measure) {
        return expectBetween(least, Integer.MAX_VALUE, measure);
    }

    public Setup expectBetween(int least, int most, Measure measure) {
        expected.put(measure, new Range(least, most));
        return this;
    }

    public Kind kind() {
        return kind;
    }

    public String label() {
        return label;
    }

    public Map<String, String> settings() {
        return Collections.unmodifiableMap(settings);
    }

    Setup customised(Map<String, String> changes) {
        String changed = changes.entrySet().stream().map(Object::toString).collect(joining(", "));
        var custom = new Setup(Kind.CUSTOM, changed, story);
        custom.settings.putAll(settings);
        if ("consumer".equalsIgnoreCase(changes.get("consumer.group.protocol"))) {
            // Under that protocol these two belong to the brokers, and a client that sets them is refused.
            custom.settings.keySet().removeAll(Set.of("consumer.session.timeout.ms", "consumer.heartbeat.interval.ms"));
        }
        custom.settings.putAll(changes);
        // A time-out may always hide a write, whatever the settings.
        custom.expected.remove(Measure.FAILED_YET_ARRIVED);
        Side.checkTogether(custom.settings);
        return custom;
    }

    boolean usesAckord() {
        return usesAckord;
    }

    void play(Run run) {
        story.accept(run);
    }

    /** One phrase for each count that is not as expected. */
    List<String> surprisesIn(Map<Measure, Integer> counts) {
        return expected.entrySet().stream()
                .filter(entry -> !entry.getValue().contains(counts.getOrDefault(entry.getKey(), 0)))
                .map(entry ->
                        "expected " + entry.getValue() + " " + entry.getKey().words())
                .toList();
    }
}
