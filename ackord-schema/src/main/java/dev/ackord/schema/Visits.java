package dev.ackord.schema;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps a comparison finite where types are recursive, and short where they are shared. */
final class Visits {
    /** A change to a shared type is reported at this many of its uses. */
    private static final int MAX_VISITS_PER_PAIR = 8;

    private static final int MAX_STEPS = 300_000;

    private final Set<Object> open = new HashSet<>();
    private final Map<Object, Integer> counts = new HashMap<>();
    private final List<Object> trail = new ArrayList<>();
    private int steps;

    /** Runs the comparison of a pair of types, unless it is under way further up or has been run often enough. */
    void visit(Object pair, Runnable comparison) {
        step();
        if (counts.getOrDefault(pair, 0) < MAX_VISITS_PER_PAIR && open.add(pair)) {
            counts.merge(pair, 1, Integer::sum);
            trail.add(pair);
            comparison.run();
            open.remove(pair);
        }
    }

    void step() {
        if (++steps > MAX_STEPS) {
            throw new SchemaException("too intricate to compare in " + MAX_STEPS + " steps; compare smaller parts");
        }
    }

    int size() {
        return trail.size();
    }

    /** Undoes the visits of a trial whose notes were thrown away, since a visit stands for its notes. */
    void forgetAfter(int size) {
        List<Object> later = trail.subList(size, trail.size());
        later.forEach(pair -> counts.merge(pair, -1, Integer::sum));
        later.clear();
    }
}
