package dev.ackord.internal.engine;

import dev.ackord.AckordException;
import dev.ackord.internal.Failures;
import dev.ackord.internal.Outages;
import dev.ackord.internal.engine.Decoder.Undecodable;
import dev.ackord.internal.schedule.Failure;
import dev.ackord.internal.schedule.Failure.Stage;
import dev.ackord.internal.schedule.Slice;
import dev.ackord.internal.schedule.Task;
import dev.ackord.listen.FailureKind;
import dev.ackord.listen.Listener;
import dev.ackord.listen.RecordFailedException;
import dev.ackord.listen.SliceHandler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One thread's loop: runs the user's code over slices. When a call of several records fails, it narrows the call down
 * until the guilty record stands alone, because only a record that is known to be guilty may spend an attempt.
 */
final class Worker<K, V> implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);

    private final ListenerSpec<K, V> spec;
    private final SliceHandler<K, V> handler;
    private final Board board;
    private final LogContext logContext = new LogContext();

    /** Within the current slice: the tasks that have succeeded, the size of a call, and a task to call alone. */
    private int succeeded;

    private int callSize;
    private int suspect;

    Worker(ListenerSpec<K, V> spec, SliceHandler<K, V> handler, Board board) {
        this.spec = spec;
        this.handler = handler;
        this.board = board;
    }

    @Override
    public void run() {
        try {
            Slice slice = board.exchange(null);
            while (slice != null) {
                slice = board.exchange(work(slice));
            }
        } catch (RuntimeException | Error broken) {
            board.stop(broken);
        }
    }

    private Outcome work(Slice slice) {
        int size = slice.tasks().size();
        succeeded = 0;
        suspect = -1;
        callSize = slice.isRouting() || spec.rules().form() == SliceHandler.Form.RECORD ? 1 : size;
        Failure failure = null;
        while (failure == null && succeeded < size) {
            int end = succeeded == suspect
                    ? suspect + 1
                    : Math.min(succeeded + callSize, suspect > succeeded ? suspect : size);
            if (!slice.claim(succeeded, end)) {
                break;
            }
            Task first = slice.tasks().get(succeeded);
            logContext.show(first.record());
            // An interrupt that an earlier handler left behind must not fail an innocent record.
            Thread.interrupted();
            failure = first.isCondemned() && !slice.isRouting() ? condemnation(first) : attempt(slice, end);
        }
        if (failure != null) {
            report(slice.tasks().get(succeeded), failure);
        }
        logContext.clear();
        return new Outcome(slice, succeeded, failure);
    }

    /** Advances, narrows the next call, or returns the failure that ends the slice. */
    private @Nullable Failure attempt(Slice slice, int end) {
        List<ConsumerRecord<K, V>> records;
        try {
            if (slice.isRouting()) {
                Task task = slice.tasks().get(succeeded);
                task.setOrderingKey(spec.decoder().orderingKeyOf(task.record()));
                succeeded++;
                return null;
            }
            records = decode(slice.tasks(), end);
        } catch (Undecodable e) {
            return classify(e.thrown, e.stage, 1);
        }
        int to = succeeded + records.size();
        Call call = new Call(spec, board, slice, succeeded, to);
        try {
            handler.handle(records, call);
            succeeded = to;
            return null;
        } catch (Throwable thrown) {
            Thread.interrupted();
            succeeded = call.abandon();
            return blame(slice.tasks(), to, thrown);
        }
    }

    /** Stops before a record that cannot be decoded, unless that is the first. */
    private List<ConsumerRecord<K, V>> decode(List<Task> tasks, int end) throws Undecodable {
        ConsumerRecord<K, V> first = spec.decoder().decode(tasks.get(succeeded).record());
        if (end == succeeded + 1) {
            return List.of(first);
        }
        List<ConsumerRecord<K, V>> records = new ArrayList<>(end - succeeded);
        records.add(first);
        try {
            for (int i = succeeded + 1; i < end; i++) {
                records.add(spec.decoder().decode(tasks.get(i).record()));
            }
        } catch (Undecodable e) {
            suspect = succeeded + records.size();
        }
        return Collections.unmodifiableList(records);
    }

    private @Nullable Failure blame(List<Task> tasks, int to, Throwable thrown) {
        Throwable cause = thrown;
        int named = -1;
        boolean earlierAreDone = false;
        if (thrown instanceof RecordFailedException e) {
            cause = Objects.requireNonNullElse(e.getCause(), e);
            named = indexOf(e, tasks, to);
            // In the manual modes only an acknowledgement makes a record done, so the earlier ones come again.
            boolean unacknowledged = named > succeeded && spec.rules().ackMode().isManual();
            earlierAreDone = named >= 0 && !e.isRolledBack() && !unacknowledged;
        }
        if (earlierAreDone) {
            succeeded = named;
            return classify(cause, Stage.HANDLER, 1);
        }
        Failure failure = classify(cause, Stage.HANDLER, to - succeeded);
        if (succeeded == to) {
            LOG.warn("The handler threw after it had acknowledged, so nothing is retried: {}", failure.summary());
            return null;
        }
        boolean deadlock = Failures.causes(cause).stream().anyMatch(Outages::isDeadlock);
        boolean narrowingIsNoUse =
                failure.kind() == FailureKind.FATAL || (failure.kind() == FailureKind.OUTAGE && !deadlock);
        if (failure.suspects() == 1 || narrowingIsNoUse || spec.rules().atMostOnce()) {
            return failure;
        }
        if (named >= 0 && !deadlock) {
            suspect = named;
        } else {
            callSize = (failure.suspects() + 1) / 2;
        }
        return null;
    }

    private int indexOf(RecordFailedException e, List<Task> tasks, int to) {
        for (int i = succeeded; i < to; i++) {
            if (e.names(tasks.get(i).record())) {
                return i;
            }
        }
        return -1;
    }

    private Failure classify(Throwable thrown, Stage stage, int suspects) {
        Failure failure = spec.classifier().classify(thrown, stage, suspects);
        if (failure.kind() == FailureKind.FATAL) {
            board.stop(new AckordException("A handler failed with " + failure.summary(), failure.cause()));
        }
        return failure;
    }

    private static Failure condemnation(Task task) {
        Failure refusal = Objects.requireNonNull(task.failure());
        return new Failure(FailureKind.INVALID, refusal.stage(), refusal.cause(), 1, refusal.summary());
    }

    private static void report(Task task, Failure failure) {
        if (LOG.isDebugEnabled()) {
            LOG.debug("{} failed ({}): {}", LogContext.position(task), failure.kind(), failure.summary());
        }
    }
}
