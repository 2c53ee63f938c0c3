package dev.ackord.testkit;

import dev.ackord.testkit.Requests.Request;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A network fault that is in force until it is healed. Call {@link #awaitHit()}: a fault that hit nothing proves nothing. */
public final class Fault implements AutoCloseable {
    enum Direction {
        REQUEST,
        RESPONSE
    }

    /** What happens to a frame. Returns whether it travels on. */
    @FunctionalInterface
    interface Effect {
        boolean apply(Fault fault, ProxyConnection connection, byte[] frame) throws IOException, InterruptedException;
    }

    private final Requests requests;
    private final Set<Direction> directions;
    private final int mostHits;
    private final Effect effect;
    private final CountDownLatch healed = new CountDownLatch(1);
    private final Set<ProxyConnection> broken = new HashSet<>();
    private int hits;

    Fault(Requests requests, Set<Direction> directions, int mostHits, Effect effect) {
        this.requests = requests;
        this.directions = directions;
        this.mostHits = mostHits;
        this.effect = effect;
    }

    /** How many frames the fault has met. */
    public synchronized int hits() {
        return hits;
    }

    public void awaitHit() {
        awaitHits(1);
    }

    public void awaitHits(int count) {
        Wait.until("the fault on " + requests + " to take hold", () -> hits() >= count);
    }

    /** Ends the fault. Connections that lost a frame are closed, so that their clients retry at once. */
    public synchronized void heal() {
        healed.countDown();
        broken.forEach(ProxyConnection::close);
        broken.clear();
    }

    /** The same as {@link #heal()}. */
    @Override
    public void close() {
        heal();
    }

    boolean isHealed() {
        return healed.getCount() == 0;
    }

    boolean lets(Request request, Direction travelling, ProxyConnection connection, byte[] frame)
            throws IOException, InterruptedException {
        boolean applies = directions.contains(travelling) && requests.include(request) && countHit();
        return !applies || effect.apply(this, connection, frame);
    }

    private synchronized boolean countHit() {
        if (isHealed() || hits == mostHits) {
            return false;
        }
        hits++;
        return true;
    }

    synchronized void closeWhenHealed(ProxyConnection connection) {
        broken.add(connection);
        if (isHealed()) {
            heal();
        }
    }

    /** Returns whether the fault was healed within the time. */
    boolean awaitHealing(Duration longest) throws InterruptedException {
        return healed.await(TimeUnit.NANOSECONDS.convert(longest), TimeUnit.NANOSECONDS);
    }
}
