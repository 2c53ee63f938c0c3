package dev.ackord.internal.engine;

import dev.ackord.AckordException;
import dev.ackord.internal.schedule.Slice;
import dev.ackord.internal.schedule.Task;
import dev.ackord.listen.AckMode;
import dev.ackord.listen.Delivery;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One call of the handler, on a stretch of a slice. The board's lock guards which of its records are still open. */
final class Call implements Delivery {
    private final ListenerSpec<?, ?> spec;
    private final Board board;
    private final Slice slice;
    private final int from;
    private final int attempt;
    private int openFrom;
    private int openTo;

    Call(ListenerSpec<?, ?> spec, Board board, Slice slice, int from, int to) {
        this.spec = spec;
        this.board = board;
        this.slice = slice;
        this.from = from;
        this.attempt = firstTask().attempt();
        this.openFrom = from;
        this.openTo = to;
    }

    @Override
    public String group() {
        return spec.group();
    }

    @Override
    public int attempt() {
        return attempt;
    }

    @Override
    public void addDatabaseTime(long nanos) {
        slice.addDatabaseTime(nanos);
    }

    @Override
    public void acknowledge() {
        acknowledge(slice.tasks().size(), false);
    }

    @Override
    public void acknowledgeThrough(int count) {
        acknowledge(count, true);
    }

    @Override
    public void nack(Duration delay) {
        nackFrom(0, delay);
    }

    @Override
    public void nackFrom(int index, Duration delay) {
        if (!isManual()) {
            return;
        }
        long delayNanos = Math.max(1, delay.toNanos());
        board.change((schedule, now) -> {
            int first = Math.max(openFrom, from + index);
            if (first < openTo) {
                schedule.dispatcher().cut(slice, now);
            }
            while (openTo > first) {
                schedule.settlement().nack(slice.tasks().get(--openTo), now + delayNanos);
            }
        });
    }

    Task firstTask() {
        return slice.tasks().get(from);
    }

    /** The handler threw, so later answers are void. Returns the index up to which it had acknowledged. */
    int abandon() {
        if (!isManual()) {
            return from;
        }
        return board.get((schedule, now) -> {
            openTo = openFrom;
            return openFrom;
        });
    }

    private void acknowledge(int count, boolean cumulative) {
        if (!isManual()) {
            return;
        }
        List<Task> acknowledged = new ArrayList<>();
        long[] commitNumber = new long[1];
        board.change((schedule, now) -> {
            for (; openFrom < openTo && openFrom - from < count; openFrom++) {
                Task task = slice.tasks().get(openFrom);
                if (cumulative) {
                    schedule.settlement().acknowledgeBelow(task, now);
                }
                if (schedule.settlement().acknowledge(task, now) || task.isStale()) {
                    acknowledged.add(task);
                }
            }
            commitNumber[0] = schedule.commits().nextNumber();
        });
        if (spec.rules().ackMode() == AckMode.MANUAL_IMMEDIATE) {
            acknowledged.forEach(task -> awaitCommit(task, commitNumber[0]));
        }
    }

    private void awaitCommit(Task task, long commitNumber) {
        if (!board.awaitCommit(task, commitNumber)) {
            throw new AckordException(LogContext.position(task)
                    + " was not committed, because this listener no longer reads its partition. It will be delivered"
                    + " again.");
        }
    }

    private boolean isManual() {
        return spec.rules().ackMode().isManual();
    }
}
