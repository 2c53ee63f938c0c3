package dev.ackord.spring.internal.inbox;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.util.Assert;

/** Holds a listener's acknowledgement back until its transaction has committed. A nack rolls the transaction back. */
final class HeldAnswer implements Acknowledgment {
    /** Leaves the transaction, or the redelivery that the listener asked for would be skipped as a repeat. */
    static final class Nacked extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final Duration delay;

        Nacked(Duration delay) {
            super(null, null, false, false);
            this.delay = delay;
        }
    }

    private boolean acknowledged;
    private @Nullable Duration nackDelay;
    private @Nullable Acknowledgment released;

    @Override
    public void acknowledge() {
        Acknowledgment target;
        synchronized (this) {
            acknowledged = true;
            target = released;
        }
        if (target != null) {
            target.acknowledge();
        }
    }

    /** The batch commits as a whole, so a part stands for all of it. */
    @Override
    public void acknowledge(int index) {
        acknowledge();
    }

    @Override
    public synchronized void nack(Duration sleep) {
        Assert.state(released == null, "nack() came after the inbox had committed the event");
        nackDelay = sleep;
    }

    @Override
    public void nack(int index, Duration sleep) {
        nack(sleep);
    }

    /** Drops what the listener said in a transaction that has rolled back. */
    synchronized void forget() {
        acknowledged = false;
        nackDelay = null;
    }

    synchronized void rollBackIfNacked() {
        if (nackDelay != null) {
            throw new Nacked(nackDelay);
        }
    }

    /** After the commit. A repeat is acknowledged here, since the listener never saw it. */
    void release(Acknowledgment target, boolean listenerRan) {
        boolean due;
        synchronized (this) {
            released = target;
            due = acknowledged || !listenerRan;
        }
        if (due) {
            target.acknowledge();
        }
    }
}
