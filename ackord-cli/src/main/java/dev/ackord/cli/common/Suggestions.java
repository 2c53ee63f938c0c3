package dev.ackord.cli.common;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a user probably meant. */
public final class Suggestions {
    private Suggestions() {}

    /** Returns the candidate that differs least from what was typed, unless all differ by more than a slip. */
    public static Optional<String> nearest(String typed, Collection<String> candidates) {
        int most = Math.min(typed.length() / 3, typed.length() < 12 ? 2 : 3);
        LevenshteinDistance slips = new LevenshteinDistance(most);
        String lower = typed.toLowerCase(Locale.ROOT);
        ToIntFunction<String> distance = candidate -> slips.apply(lower, candidate.toLowerCase(Locale.ROOT));
        return candidates.stream()
                .filter(candidate -> Math.abs(candidate.length() - typed.length()) <= most)
                .filter(candidate -> distance.applyAsInt(candidate) >= 0)
                .min(Comparator.comparingInt(distance).thenComparing(Comparator.naturalOrder()));
    }

    /** As {@link #didYouMean}, for a short list in which even a distant name helps. It prefers one that holds the text. */
    public static String closest(String typed, Collection<String> candidates) {
        String slip = didYouMean(typed, candidates);
        if (!slip.isEmpty()) {
            return slip;
        }
        return candidates.stream()
                .min(Comparator.comparing((String candidate) -> !candidate.contains(typed))
                        .thenComparing(candidate ->
                                LevenshteinDistance.getDefaultInstance().apply(typed, candidate)))
                .map(name -> " The nearest is '" + name + "'.")
                .orElse("");
    }

    /** Returns a sentence to append to a message, with its leading space, or nothing. */
    public static String didYouMean(String typed, Collection<String> candidates) {
        return nearest(typed, candidates)
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }
}
