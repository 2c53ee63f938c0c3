package dev.ackord.testkit;

import java.util.List;

/**
 * Who leads a partition and who is in sync, by broker id.
 *
 * @param leader -1 while the partition is offline
 * @param isr the in-sync replicas, in ascending order
 */
public record PartitionState(String topic, int partition, int leader, List<Integer> replicas, List<Integer> isr) {
    public boolean hasLeader() {
        return leader >= 0;
    }

    /** Whether {@code acks=all} can succeed. Kafka never asks for more replicas than the partition has. */
    public boolean acceptsWrites(int minIsr) {
        return hasLeader() && isr.size() >= Math.min(minIsr, replicas.size());
    }

    @Override
    public String toString() {
        return topic + "-" + partition + ": " + (hasLeader() ? "leader " + leader : "no leader") + ", ISR " + isr;
    }

    boolean isFullyInSync() {
        return hasLeader() && isr.size() == replicas.size();
    }
}
