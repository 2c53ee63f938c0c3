package dev.ackord.benchmarks;

import dev.ackord.benchmarks.jobs.Job;
import dev.ackord.benchmarks.jobs.Shape;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One job, what Ackord aims for, and the conditions. Those who compete are the ones that the targets name. */
final class Workload {
    private final String id;
    private final String title;
    private final Job job;
    private final int topRate;
    private final List<Target> targets;
    private List<Entry> others = List.of();
    private UnaryOperator<Shape> input = UnaryOperator.identity();
    private Servers.Layout layout = Servers.Layout.ONE_BROKER;
    private Map<String, String> consumerSettings = Map.of();
    private WarmUp warmUp = WarmUp.FULL;
    private List<String> heap = List.of("-Xms1g", "-Xmx2g");
    private boolean needsJdk17;

    /** @param topRate about the records per second that the fastest contender reaches. It only sizes the input. */
    Workload(String id, String title, Job job, int topRate, Target... targets) {
        this.id = id;
        this.title = title;
        this.job = job;
        this.topRate = topRate;
        this.targets = List.of(targets);
    }

    /** Adds contenders that no target names. */
    Workload also(Entry... entries) {
        others = List.of(entries);
        return this;
    }

    /** Says how its input differs from the one that the user chose. */
    Workload on(UnaryOperator<Shape> otherInput) {
        input = otherInput;
        return this;
    }

    Workload on(Servers.Layout otherLayout) {
        layout = otherLayout;
        return this;
    }

    Workload withConsumerSetting(String key, String value) {
        consumerSettings = Map.of(key, value);
        return this;
    }

    Workload warmingUp(WarmUp share) {
        warmUp = share;
        return this;
    }

    Workload inHeap(String size) {
        heap = List.of("-Xms" + size, "-Xmx" + size);
        return this;
    }

    Workload onJdk17() {
        needsJdk17 = true;
        return this;
    }

    /** Ackord's come first, so that a broker which is still cold counts against it. */
    List<Entry> entries() {
        return Stream.of(targets.stream().map(Target::subject), targets.stream().map(Target::baseline), others.stream())
                .flatMap(entries -> entries)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    String id() {
        return id;
    }

    String title() {
        return title;
    }

    Job job() {
        return job;
    }

    int topRate() {
        return topRate;
    }

    List<Target> targets() {
        return targets;
    }

    Shape input(Shape chosen) {
        return input.apply(chosen);
    }

    Servers.Layout layout() {
        return layout;
    }

    Map<String, String> consumerSettings() {
        return consumerSettings;
    }

    double warmUpShare() {
        return warmUp.share;
    }

    List<String> heapOptions() {
        return heap;
    }

    boolean needsJdk17() {
        return needsJdk17;
    }
}
