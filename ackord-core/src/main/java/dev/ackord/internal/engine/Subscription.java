package dev.ackord.internal.engine;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.jspecify.annotations.Nullable;

/** The topics that a listener reads, by name or by pattern. Its own dead letters are never among them. */
public record Subscription(List<String> topics, @Nullable Pattern pattern, UnaryOperator<String> deadLetterTopic) {
    private static final String ANY_TOPIC = "0any0topic0";

    public Subscription {
        if (topics.isEmpty() == (pattern == null)) {
            throw new IllegalStateException("Call either topics(...) or topicPattern(...) before starting a listener.");
        }
        for (String topic : topics) {
            if (topics.contains(deadLetterTopic.apply(topic))) {
                throw new IllegalStateException("The listener would read its own dead letters, from "
                        + deadLetterTopic.apply(topic) + ". Leave that topic out, or call deadLetterTopic(...).");
            }
        }
    }

    void applyTo(Consumer<?, ?> consumer, ConsumerRebalanceListener listener) {
        if (pattern == null) {
            consumer.subscribe(topics, listener);
            return;
        }
        String deadLetters = Arrays.stream(deadLetterTopic.apply(ANY_TOPIC).split(ANY_TOPIC, -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".+"));
        boolean literal = (pattern.flags() & Pattern.LITERAL) != 0;
        String wanted = literal ? Pattern.quote(pattern.pattern()) : pattern.pattern();
        consumer.subscribe(
                Pattern.compile("(?!" + deadLetters + "$)(?:" + wanted + ")", pattern.flags() & ~Pattern.LITERAL),
                listener);
    }
}
