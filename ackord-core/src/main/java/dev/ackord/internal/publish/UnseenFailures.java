package dev.ackord.internal.publish;

import dev.ackord.AckordException;
import dev.ackord.publish.Publisher;
import dev.ackord.publish.SendFailedException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the failed sends that nobody has looked at, in bounded memory, until a flush reports them. */
final class UnseenFailures {
    private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);
    private static final int EXAMPLES_KEPT = 100;
    private static final Duration LOG_INTERVAL = Duration.ofSeconds(5);

    private Tally tally = new Tally();
    private long loggedAt = System.nanoTime() - LOG_INTERVAL.toNanos();

    /** The unseen failures between two flushes. */
    private static final class Tally {
        final Set<SendFailedException> examples = new LinkedHashSet<>();
        long count;
    }

    /** Whether one send has failed, and whether anyone has looked, in whichever order those happen. */
    final class Watch {
        // Each side sets its own field and then reads the other's, so a send that succeeds never takes the lock.
        private volatile boolean seen;
        private volatile @Nullable Runnable withdraw;

        void failed(SendFailedException failure) {
            synchronized (UnseenFailures.this) {
                if (!seen) {
                    withdraw = add(failure);
                    withdrawIfSeen();
                }
            }
        }

        void seen() {
            seen = true;
            if (withdraw != null) {
                synchronized (UnseenFailures.this) {
                    withdrawIfSeen();
                }
            }
        }

        private void withdrawIfSeen() {
            Runnable counted = withdraw;
            if (seen && counted != null) {
                withdraw = null;
                counted.run();
            }
        }
    }

    /** Returns what takes the failure off the count again. */
    private Runnable add(SendFailedException failure) {
        Tally current = tally;
        current.count++;
        if (current.examples.size() < EXAMPLES_KEPT) {
            current.examples.add(failure);
        }
        // A service may never flush.
        if (System.nanoTime() - loggedAt >= LOG_INTERVAL.toNanos()) {
            loggedAt = System.nanoTime();
            LOG.error("{} (Failed sends not looked at so far: {}.)", failure.getMessage(), current.count);
        }
        return () -> {
            current.count--;
            current.examples.remove(failure);
        };
    }

    synchronized void throwIfAny() {
        Tally ended = tally;
        if (ended.count == 0) {
            return;
        }
        tally = new Tally();
        SendFailedException example = ended.examples.stream().findFirst().orElse(null);
        String summary = (ended.count == 1 ? "1 send" : ended.count + " sends") + " failed and nobody looked.";
        throw new AckordException(example == null ? summary : summary + " " + example.getMessage(), example);
    }
}
