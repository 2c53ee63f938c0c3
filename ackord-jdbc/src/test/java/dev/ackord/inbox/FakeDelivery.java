package dev.ackord.inbox;

import dev.ackord.listen.Delivery;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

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
    public void discard() {}

    @Override
    public boolean isEnding() {
        return false;
    }

    @Override
    public <K, V> List<ConsumerRecord<K, V>> reread(List<ConsumerRecord<K, V>> records) {
        return records;
    }

    @Override
    public void nackFrom(int index, Duration delay) {
        throw new UnsupportedOperationException();
    }
}
