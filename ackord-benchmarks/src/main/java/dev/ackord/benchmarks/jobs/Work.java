package dev.ackord.benchmarks.jobs;

import java.time.Duration;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** What a handler does with each value before its result counts. */
public abstract class Work {
    /** Times that a failing record is tried before it becomes a dead letter. */
    public static final int ATTEMPTS = 3;

    public static Work none() {
        return new Work() {
            @Override
            Consumer<byte[]> on(Span span, Events events, Meter meter, Duration limit) {
                return value -> {};
            }
        };
    }

    /** The ceiling is that of {@code workers} who keep order per key. */
    public static Work sleeping(Duration time, int workers) {
        long millis = time.toMillis();
        return new Work() {
            @Override
            Consumer<byte[]> on(Span span, Events events, Meter meter, Duration limit) {
                return value -> Await.sleep(millis);
            }

            @Override
            OptionalDouble ceiling(Span span, Shape shape) {
                Events events = new Events(shape);
                int[] eventsOfKey = new int[shape.orderedKeys()];
                if (eventsOfKey.length > 0) {
                    span.indexes().forEach(index -> eventsOfKey[events.key(index)]++);
                }
                double callsInARow =
                        Math.max(Arrays.stream(eventsOfKey).max().orElse(1), span.size() / (double) workers);
                return OptionalDouble.of(span.size() * 1e3 / (callsInARow * millis));
            }
        };
    }

    /** Sleeps for {@code rarely} on one event in a hundred, and for {@code usually} on the others. */
    public static Work longTail(Duration usually, Duration rarely) {
        return new Work() {
            @Override
            Consumer<byte[]> on(Span span, Events events, Meter meter, Duration limit) {
                return value -> Await.sleep((events.isUnlucky(Events.indexOf(value)) ? rarely : usually).toMillis());
            }
        };
    }

    /** Throws on one event in a hundred, at every attempt. */
    public static Work failing() {
        return new Work() {
            @Override
            Consumer<byte[]> on(Span span, Events events, Meter meter, Duration limit) {
                return value -> {
                    if (events.isUnlucky(Events.indexOf(value))) {
                        throw new IllegalStateException("This event always fails");
                    }
                };
            }
        };
    }

    /** Holds the first event until those of all other keys have reached the handler, or else until the limit. */
    public static Work blockedKey() {
        return new Work() {
            @Override
            Consumer<byte[]> on(Span span, Events events, Meter meter, Duration limit) {
                int blocked = events.key(span.from());
                long others = span.indexes()
                        .filter(index -> events.key(index) != blocked)
                        .count();
                return value -> {
                    if (Events.indexOf(value) == span.from()) {
                        meter.reaches(others + 1, limit);
                    }
                };
            }
        };
    }

    /** The work of one pass. No call takes longer than the limit. */
    abstract Consumer<byte[]> on(Span span, Events events, Meter meter, Duration limit);

    /** The rate that no contender can pass, where arithmetic gives one. */
    OptionalDouble ceiling(Span span, Shape shape) {
        return OptionalDouble.empty();
    }
}
