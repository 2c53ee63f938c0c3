package dev.ackord.testkit;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Checks that a handler leaves the same state whether its events are delivered once or again. It needs no broker. */
public final class Redelivery {
    /** The code under test. */
    @FunctionalInterface
    public interface Handler<E> {
        void handle(E event) throws Exception;
    }

    private Redelivery() {}

    /**
     * Delivers the events once. Then, from each event in turn, delivers the rest again, as after a crash with the
     * commit at that event.
     *
     * @param snapshot returns a copy of all that the handler changes, which is compared with {@code equals}
     * @throws AssertionError if a redelivery changes the snapshot or throws, or if the first delivery changes nothing
     */
    public static <E> void assertHarmless(List<E> events, Handler<E> handler, Callable<?> snapshot) throws Exception {
        Object before = snapshot.call();
        for (E event : events) {
            handler.handle(event);
        }
        Object once = snapshot.call();
        if (Objects.deepEquals(before, once)) {
            throw new AssertionError("The first delivery left the snapshot at " + show(once) + ", so a second would"
                    + " prove nothing. The snapshot must be a copy of the state that these events change.");
        }
        for (int first = 0; first < events.size(); first++) {
            events.subList(first, events.size()).forEach(event -> redeliver(event, handler));
            Object again = snapshot.call();
            if (!Objects.deepEquals(once, again)) {
                throw new AssertionError("Redelivery from " + events.get(first) + " changed the state."
                        + "\n  after one delivery: " + show(once) + "\n  after redelivery:   " + show(again));
            }
        }
    }

    private static <E> void redeliver(E event, Handler<E> handler) {
        try {
            handler.handle(event);
        } catch (Exception e) {
            throw new AssertionError(
                    "Redelivery of " + event + " threw, so a listener would retry it and then dead-letter it", e);
        }
    }

    private static String show(@Nullable Object snapshot) {
        String inBrackets = Arrays.deepToString(new Object[] {snapshot});
        return inBrackets.substring(1, inBrackets.length() - 1);
    }
}
