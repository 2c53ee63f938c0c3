package dev.ackord.cli.lag;

import dev.ackord.cli.kafka.RangeReader.Head;
import dev.ackord.cli.lag.GroupView.Member;
import dev.ackord.cli.lag.LogView.Offsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * How one partition fared over a sample.
 *
 * @param earlier the commit at the start of the sample, if there was one
 * @param commit the commit at the end, if there was one
 * @param head the oldest unread record, if there is one and it may be read
 * @param nothingToRead whether only markers and aborted records lie between the commit and the stable end
 * @param stillFor for how long the committed offset has been seen to stand, earlier samples included
 * @param commitsSeen how often the committed offset was seen to change
 */
record Progress(
        TopicPartition partition,
        @Nullable Member owner,
        Offsets before,
        Offsets after,
        @Nullable Commit earlier,
        @Nullable Commit commit,
        @Nullable Head head,
        boolean nothingToRead,
        Duration stillFor,
        int commitsSeen,
        Duration sample) {

    static List<TopicPartition> partitions(List<Progress> progress) {
        return progress.stream().map(Progress::partition).toList();
    }

    static String places(List<Progress> still) {
        return Cause.some(still.stream()
                .map(progress -> progress.partition()
                        + (progress.commit() == null ? " (no commit yet)" : " at offset " + progress.oldestUnread()))
                .toList());
    }

    /** The next offset to read, as far as the brokers know. */
    long position() {
        return commit == null ? after.start() : Math.max(commit.offset(), after.start());
    }

    long oldestUnread() {
        return head == null ? position() : head.offset();
    }

    /** The records that are not done, or null without a commit. */
    @Nullable
    Long lag() {
        return commit == null ? null : backlog();
    }

    /** As {@link #lag()}, but without a commit everything counts as unread. */
    long backlog() {
        long from = nothingToRead ? Math.max(position(), after.stableEnd()) : position();
        return Math.max(0, after.end() - from - (commit == null ? 0 : commit.doneAbove()));
    }

    /** Records that retention deleted before the group had read them. */
    long deletedUnread() {
        return commit == null ? 0 : Math.max(0, after.start() - commit.offset());
    }

    long arrived() {
        return Math.max(0, after.end() - before.end());
    }

    long finished() {
        if (commit == null) {
            return 0;
        }
        return Math.max(0, commit.doneInAll() - (earlier == null ? before.start() : earlier.doneInAll()));
    }

    boolean commitMoved() {
        return commit != null && commit.offset() > (earlier == null ? before.start() : earlier.offset());
    }

    /** Whether a record that was there when the sample began still waits. Later ones are ordinary traffic. */
    boolean isBehind() {
        if (commit == null) {
            // With auto.offset.reset=latest, a group on a quiet topic has no reason to commit.
            return before.end() > after.start() && arrived() > 0;
        }
        // A last offset that may not be read could be a transaction's marker.
        long certain = head == null ? backlog() - 1 : backlog();
        return certain > 0 && oldestUnread() < before.end();
    }

    /** Whether the group has read up to a transaction that stayed open throughout, and no further. */
    boolean waitsForTransaction() {
        long barrier = after.stableEnd();
        boolean stayedOpen = barrier == before.stableEnd() && barrier < before.end();
        boolean readUpToIt = nothingToRead || (head == null && barrier - position() <= 1);
        return stayedOpen && position() <= barrier && readUpToIt;
    }

    @Nullable
    Duration age(Instant now) {
        if (commit != null && backlog() == 0) {
            return Duration.ZERO;
        }
        return head == null || head.timestamp() < 0
                ? null
                : Duration.ofMillis(Math.max(0, now.toEpochMilli() - head.timestamp()));
    }

    double rateIn() {
        return perSecond(arrived());
    }

    double rateOut() {
        return perSecond(finished());
    }

    /** Null if the lag is unknown or does not shrink. */
    @Nullable
    Duration timeToCatchUp() {
        if (commit != null && !isBehind()) {
            return Duration.ZERO;
        }
        return commit == null
                ? null
                : timeToCatchUp(backlog(), rateIn(), rateOut()).orElse(null);
    }

    static Optional<Duration> timeToCatchUp(long backlog, double rateIn, double rateOut) {
        return rateOut <= rateIn
                ? Optional.empty()
                : Optional.of(Duration.ofMillis(Math.round(1000 * backlog / (rateOut - rateIn))));
    }

    private double perSecond(long records) {
        return 1000.0 * records / Math.max(1, sample.toMillis());
    }
}
