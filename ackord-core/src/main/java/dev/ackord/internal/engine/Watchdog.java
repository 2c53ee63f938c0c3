package dev.ackord.internal.engine;

import dev.ackord.listen.Health.Reason;
import dev.ackord.listen.Health.Unfinished;
import dev.ackord.listen.Listener;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the record that holds things up, since a listener that keeps polling shows no other sign of it. */
final class Watchdog implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final long CHECK_NANOS = Duration.ofSeconds(1).toNanos();
    private static final long REPEAT_NANOS = Duration.ofMinutes(1).toNanos();
    /** An outage is worth a line well before it counts as a stall. */
    private static final Duration OUTAGE_WORTH_LOGGING = Duration.ofSeconds(5);

    private final Board board;
    private final Duration stallAfter;
    private long nextCheck;

    Watchdog(Board board, Duration stallAfter) {
        this.board = board;
        this.stallAfter = stallAfter;
    }

    boolean isStalled(Unfinished record) {
        return record.reason() != Reason.QUEUED && record.age().compareTo(stallAfter) >= 0;
    }

    @Override
    public void run() {
        if (board.now() < nextCheck) {
            return;
        }
        nextCheck = board.now() + CHECK_NANOS;
        board.get((schedule, now) -> schedule.oldest(now))
                .filter(this::isWorthLogging)
                .ifPresent(record -> {
                    nextCheck += REPEAT_NANOS;
                    LOG.warn(
                            "{}@{} has been unfinished for {} s: {}{}",
                            record.partition(),
                            record.offset(),
                            record.age().toSeconds(),
                            record.reason(),
                            record.cause().map(cause -> ", after " + cause).orElse(""));
                });
    }

    private boolean isWorthLogging(Unfinished record) {
        return isStalled(record)
                || (record.reason() == Reason.OUTAGE && record.age().compareTo(OUTAGE_WORTH_LOGGING) >= 0);
    }
}
