package dev.ackord.cli.lag;

import dev.ackord.internal.offsets.CommitMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/** @param ackord what an Ackord listener wrote beside the offset; null for any other consumer */
record Commit(long offset, @Nullable CommitMetadata ackord) {
    static @Nullable Commit of(@Nullable OffsetAndMetadata commit) {
        return commit == null
                ? null
                : new Commit(commit.offset(), CommitMetadata.of(commit).orElse(null));
    }

    long doneAbove() {
        return ackord == null ? 0 : ackord.done().size();
    }

    long doneInAll() {
        return offset + doneAbove();
    }
}
