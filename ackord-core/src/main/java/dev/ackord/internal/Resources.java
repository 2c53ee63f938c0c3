package dev.ackord.internal;

import dev.ackord.AckordException;
import dev.ackord.publish.Publisher;
import java.util.ArrayList;
import java.util.List;

/** The listeners, relays and publishers that are closed together. Each removes itself when it closes. */
final class Resources implements AutoCloseable {
    private final List<AutoCloseable> open = new ArrayList<>();
    private boolean closed;

    /** False if it comes too late. */
    synchronized boolean add(AutoCloseable resource) {
        return !closed && open.add(resource);
    }

    synchronized void remove(AutoCloseable resource) {
        open.remove(resource);
    }

    /**
     * Publishers go last, and can be added until then, since handlers use them until they end. A second caller, such as
     * a shutdown hook, closes what is still open too, and so waits as the first does.
     */
    @Override
    public void close() {
        closeAll(List.of(() -> closeAll(allButPublishers()), () -> closeAll(seal())));
    }

    private synchronized List<AutoCloseable> allButPublishers() {
        return open.stream()
                .filter(resource -> !(resource instanceof Publisher))
                .toList();
    }

    private synchronized List<AutoCloseable> seal() {
        closed = true;
        return List.copyOf(open);
    }

    /** Goes on after a failure, and throws the first one at the end. */
    static void closeAll(List<AutoCloseable> resources) {
        RuntimeException first = null;
        for (AutoCloseable resource : resources) {
            try {
                resource.close();
            } catch (Exception e) {
                if (first != null) {
                    first.addSuppressed(e);
                } else {
                    first = e instanceof RuntimeException r ? r : new AckordException("Could not close: " + e, e);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
