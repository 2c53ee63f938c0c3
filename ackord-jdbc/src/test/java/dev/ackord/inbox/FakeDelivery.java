package dev.ackord.inbox;

import dev.ackord.listen.Delivery;
import java.time.Duration;

/** Stands in for the listener, so that a test decides which records share a call. */
final class FakeDelivery implements Delivery {
    private final String group;
    long databaseNanos;

    FakeDelivery(String group) {
        this.group = group;
    }

    @Override
    public String group() {
        return group;
    }

    @Override
    public int attempt() {
        return 1;
    }

    @Override
    public void addDatabaseTime(long nanos) {
        databaseNanos += nanos;
    }

    @Override
    public void acknowledge() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void acknowledgeThrough(int count) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void nack(Duration delay) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void nackFrom(int index, Duration delay) {
        throw new UnsupportedOperationException();
    }
}
