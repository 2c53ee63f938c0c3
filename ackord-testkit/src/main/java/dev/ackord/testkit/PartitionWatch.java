package dev.ackord.testkit;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Reports each partition when it appears, and again whenever its leader or ISR changes. */
public final class PartitionWatch implements AutoCloseable {
    private static final long PAUSE_MILLIS = 100;

    private final Views views;
    private final Consumer<PartitionState> onChange;
    private final CountDownLatch closed = new CountDownLatch(1);
    private Set<PartitionState> known = Set.of();

    PartitionWatch(Views views, Consumer<PartitionState> onChange) {
        this.views = views;
        this.onChange = onChange;
        Daemon.start("ackord-partition-watch", this::watch);
    }

    private void watch() {
        try {
            while (!closed.await(PAUSE_MILLIS, TimeUnit.MILLISECONDS)) {
                lookNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Reports what has changed since the last look, before it returns. */
    public synchronized void lookNow() {
        List<PartitionState> now = views.first().map(ClusterView::partitions).orElse(List.of());
        if (closed.getCount() > 0 && !now.isEmpty()) {
            now.stream().filter(state -> !known.contains(state)).forEach(onChange);
            known = Set.copyOf(now);
        }
    }

    @Override
    public synchronized void close() {
        closed.countDown();
    }
}
