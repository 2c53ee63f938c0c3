package dev.ackord.cli.dlq;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Counts dead letters by cause, in bounded memory. */
final class Tally {
    private static final int MOST_CAUSES = 1_000;
    private static final int LONGEST_TEXT = 300;
    private static final Key OVERFLOW = new Key("(further causes)", "(various)", null);

    private final Map<Key, Cause> causes = new HashMap<>();

    private record Key(
            String exception, String topic, @Nullable String group) {}

    /** The letters of one exception, topic and group. The message and the place are those of the earliest. */
    record Cause(
            String exception,
            String topic,
            @Nullable String group,
            long count,
            Instant first,
            Instant last,
            @Nullable String message,
            int partition,
            long offset) {

        private Cause plus(Cause other) {
            Cause earliest = other.first.isBefore(first) ? other : this;
            return new Cause(
                    exception,
                    topic,
                    group,
                    count + other.count,
                    earliest.first,
                    other.last.isAfter(last) ? other.last : last,
                    earliest.message,
                    earliest.partition,
                    earliest.offset);
        }
    }

    void add(DeadLetter letter) {
        Key key = new Key(
                StringUtils.abbreviate(letter.reason(), LONGEST_TEXT),
                letter.origin().topic(),
                letter.group());
        if (causes.size() >= MOST_CAUSES && !causes.containsKey(key)) {
            key = OVERFLOW;
        }
        Cause single = new Cause(
                key.exception(),
                key.topic(),
                key.group(),
                1,
                letter.time(),
                letter.time(),
                StringUtils.abbreviate(letter.message(), LONGEST_TEXT),
                letter.record().partition(),
                letter.record().offset());
        causes.merge(key, single, Cause::plus);
    }

    List<Cause> commonestFirst() {
        return causes.values().stream()
                .sorted(Comparator.comparingLong(Cause::count).reversed().thenComparing(Cause::exception))
                .toList();
    }
}
