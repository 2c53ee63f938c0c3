package dev.ackord.internal.engine;

import dev.ackord.AckordException;
import dev.ackord.internal.schedule.Slice;
import dev.ackord.internal.schedule.Task;
import dev.ackord.listen.AckMode;
import dev.ackord.listen.Delivery;
import dev.ackord.listen.Ordering;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One call of the handler, on a stretch of a slice. The board's lock guards which of its records are still open. */
final class Call implements Delivery {
    private final ListenerSpec<?, ?> spec;
    private final Board board;
    private final Slice slice;
    private final int from;
    private final int to;
    private final int attempt;
    private final Thread thread = Thread.currentThread();
    private int openFrom;
    private int openTo;

    Call(ListenerSpec<?, ?> spec, Board board, Slice slice, int from, int to) {
        this.spec = spec;
        this.board = board;
        this.slice = slice;
        this.from = from;
        this.to = to;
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
        acknowledge(to - from, false, true);
    }

    @Override
    public void acknowledgeThrough(int count) {
        acknowledge(count, spec.rules().ordering() == Ordering.PARTITION, thread.equals(Thread.currentThread()));
    }

    @Override
    public void discard() {
        acknowledge(to - from, false, false);
    }

    @Override
    public boolean isEnding() {
        return slice.tasks().subList(from, to).stream().anyMatch(Task::isEnding);
    }

    @Override
    @SuppressWarnings("unchecked") // The argument's records came from the same decoder.
    public <K, V> List<ConsumerRecord<K, V>> reread(List<ConsumerRecord<K, V>> records) {
        List<ConsumerRecord<K, V>> fresh = new ArrayList<>(records.size());
        try {
            for (Task task : slice.tasks().subList(from, to)) {
                fresh.add((ConsumerRecord<K, V>) spec.decoder().decode(task.record()));
            }
        } catch (Decoder.Undecodable e) {
            throw new AckordException("A record that was read once could not be read again", e.thrown);
        }
        return fresh;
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

    private void acknowledge(int count, boolean cumulative, boolean mayWait) {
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
        if (mayWait && spec.rules().ackMode() == AckMode.MANUAL_IMMEDIATE) {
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
