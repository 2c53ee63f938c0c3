package dev.ackord.cli.lag;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer of {@code ackord lag}. Null means unknown, and rates are records per second.
 *
 * @param lag the sum of the lags that are known
 * @param unchecked what could not be told, each with the right or the condition that it needs
 */
record LagReport(
        String group,
        String state,
        int members,
        double sampleSeconds,
        long lag,
        List<Partition> partitions,
        List<Cause> causes,
        List<String> unchecked) {

    /**
     * @param doneAboveCommit records past the committed offset that an Ackord listener has finished
     * @param deletedUnread records that retention deleted before the group had read them
     */
    record Partition(
            String topic,
            int partition,
            @Nullable Long committed,
            @Nullable Long end,
            @Nullable Long lag,
            @Nullable Double lagSeconds,
            @Nullable String owner,
            @Nullable Double rateIn,
            @Nullable Double rateOut,
            @Nullable Double catchUpSeconds,
            @Nullable Double retentionSeconds,
            long doneAboveCommit,
            long deletedUnread) {}

    boolean hasFinding() {
        return causes.stream().anyMatch(cause -> cause.cause() != Cause.Kind.IDLE_MEMBERS);
    }
}
