package dev.ackord.benchmarks.jobs;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** A position of a pass's group in its topic. */
record Offsets(Pass pass, Map<TopicPartition, OffsetAndMetadata> offsets) {
    /** Where the group has read exactly the events before {@code index}. */
    static Offsets at(int index, Pass pass) {
        Events events = new Events(pass.stage().shape());
        long[] counts = new long[pass.partitions()];
        new Span(0, index).indexes().forEach(event -> counts[events.partition(event)]++);
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        for (int partition = 0; partition < counts.length; partition++) {
            offsets.put(new TopicPartition(pass.topic(), partition), new OffsetAndMetadata(counts[partition]));
        }
        return new Offsets(pass, offsets);
    }

    void commit() throws InterruptedException, ExecutionException {
        pass.stage()
                .admin()
                .alterConsumerGroupOffsets(pass.group(), offsets)
                .all()
                .get();
    }

    /** The group must already have a commit for each partition. */
    void awaitCommit() throws Exception {
        Await.until("the last offsets are committed", pass.stage().patience(), this::areCommitted);
    }

    private boolean areCommitted() throws InterruptedException, ExecutionException {
        var committed = pass.stage()
                .admin()
                .listConsumerGroupOffsets(pass.group())
                .partitionsToOffsetAndMetadata()
                .get();
        return committed.entrySet().stream()
                .allMatch(entry -> entry.getValue().offset()
                        == requireNonNull(offsets.get(entry.getKey())).offset());
    }
}
