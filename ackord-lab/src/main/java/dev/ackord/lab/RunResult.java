package dev.ackord.lab;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one set-up fared.
 *
 * @param error why the story could not be played to its end, in which case there are no counts
 */
public record RunResult(
        Setup setup,
        Map<Measure, Integer> counts,
        List<Event> events,
        List<Trace> traces,
        long millis,
        @Nullable String error) {
    public int count(Measure measure) {
        return counts.getOrDefault(measure, 0);
    }

    /** A custom run is expected to be safe. */
    public boolean asExpected() {
        return error == null && setup.surprisesIn(counts).isEmpty();
    }

    /** Something was acknowledged, and nothing came to harm. */
    public boolean isHarmless() {
        return error == null
                && count(Measure.ACKNOWLEDGED) > 0
                && nonZero(Measure.HARMS.stream()).isEmpty();
    }

    /** The outcome in a few words, such as "100 lost". */
    public String outcome() {
        if (error != null) {
            return "error: " + error;
        }
        if (count(Measure.ACKNOWLEDGED) == 0) {
            return "nothing was acknowledged, so nothing is proved";
        }
        String harm = nonZero(Measure.HARMS.stream());
        String other = nonZero(Stream.of(Measure.FAILED, Measure.IDLE_CONSUMERS, Measure.HANDLERS_AT_ONCE));
        String outcome = harm.isEmpty() ? "all " + count(Measure.ACKNOWLEDGED) + " acknowledged arrived once" : harm;
        return other.isEmpty() || count(Measure.FAILED_YET_ARRIVED) > 0 ? outcome : outcome + "; " + other;
    }

    /** Where a risky or safe run departs from its scenario. Empty if it does not. */
    public String surprise() {
        return error != null || setup.kind() == Setup.Kind.CUSTOM ? "" : String.join(", ", setup.surprisesIn(counts));
    }

    private String nonZero(Stream<Measure> measures) {
        return measures.filter(measure -> count(measure) > 0)
                .map(measure -> count(measure) + " " + measure.words())
                .collect(joining(", "));
    }
}
