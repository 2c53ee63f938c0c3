package dev.ackord.benchmarks;

import dev.ackord.benchmarks.jobs.Job;
import dev.ackord.benchmarks.jobs.Shape;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One job, those who compete at it, and what Ackord aims for.
 *
 * @param topRate about the records per second that the fastest contender reaches. It only sizes the input.
 * @param input how its input differs from the one that the user chose
 */
record Workload(
        String id,
        String title,
        Job job,
        int topRate,
        List<Entry> entries,
        List<Target> targets,
        UnaryOperator<Shape> input) {
    Workload(String id, String title, Job job, int topRate, List<Entry> entries, List<Target> targets) {
        this(id, title, job, topRate, entries, targets, UnaryOperator.identity());
    }

    Workload on(UnaryOperator<Shape> otherInput) {
        return new Workload(id, title, job, topRate, entries, targets, otherInput);
    }
}
