package dev.ackord.internal.schedule;

import dev.ackord.internal.schedule.Task.State;
import dev.ackord.listen.FailureKind;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Decides what becomes of a task after its handler: done, retried, dead-lettered or left to be acknowledged. */
public final class Settlement {
    private final Rules rules;
    private final RetryPolicy retryPolicy;
    private final Buffer buffer;
    private final Lanes lanes;
    private final CommitPolicy policy;
    private final Commits commits;
    private final OutageBreaker breaker;
    private final Consumer<Task> deadLetterWriter;

    long handled;
    long retries;
    long deadLetters;

    Settlement(
            Rules rules,
            RetryPolicy retryPolicy,
            Buffer buffer,
            Lanes lanes,
            CommitPolicy policy,
            Commits commits,
            OutageBreaker breaker,
            Consumer<Task> deadLetterWriter) {
        this.rules = rules;
        this.retryPolicy = retryPolicy;
        this.buffer = buffer;
        this.lanes = lanes;
        this.policy = policy;
        this.commits = commits;
        this.breaker = breaker;
        this.deadLetterWriter = deadLetterWriter;
    }

    /** Returns whether that made the task done. */
    public boolean acknowledge(Task task, long now) {
        if (task.isStale() || (task.state != State.RUNNING && task.state != State.UNACKNOWLEDGED)) {
            return false;
        }
        if (task.state == State.UNACKNOWLEDGED) {
            buffer.unpark(task);
        }
        handled++;
        markDone(task, now);
        return true;
    }

    /** Acknowledges the tasks below this one in its partition that have been given to the handler. */
    public void acknowledgeBelow(Task task, long now) {
        Task lower = task.partition.tracker.first();
        while (lower != null && lower.offset() < task.offset()) {
            Task next = lower.above;
            acknowledge(lower, now);
            lower = next;
        }
    }

    public void nack(Task task, long notBefore) {
        if (task.state == State.RUNNING) {
            task.trouble().notBefore = notBefore;
            task.state = State.NACKED;
        } else if (task.state == State.UNACKNOWLEDGED && !task.isStale()) {
            task.trouble().notBefore = notBefore;
            buffer.unpark(task);
            requeue(task);
        }
    }

    /** The brokers have its dead letter or, in a transactional listener, it is among the task's outputs. */
    public void deadLettered(Task task, long now) {
        if (task.isStale()) {
            release(task);
        } else {
            deadLetters++;
            complete(task, now);
        }
    }

    /** Kafka refused an output of this staged task, which spends an attempt. A rewind must follow. */
    public void refuseOutputs(Task task, Failure failure, long now) {
        Trouble trouble = task.trouble();
        trouble.condemned = !retryPolicy.retries(trouble, failure, now);
        // What was refused may be the dead letter itself, and each try costs all partitions a rewind.
        trouble.notBefore =
                Math.max(trouble.notBefore, now + retryPolicy.backOff().nanosAfter(trouble.attempts));
    }

    void succeed(Task task, long now) {
        if (task.isStale() || task.state == State.DONE) {
            release(task);
        } else if (task.state == State.NACKED) {
            takeBack(task);
        } else if (rules.ackMode().isManual()) {
            task.state = State.UNACKNOWLEDGED;
            buffer.park(task, 0);
            release(task);
        } else {
            handled++;
            complete(task, now);
        }
    }

    void route(Task task) {
        Lane unrouted = task.lane;
        task.state = State.QUEUED;
        task.partition.handedOut--;
        if (mayRun(task)) {
            lanes.add(task, task.routedKey);
        }
        lanes.release(unrouted);
    }

    /** The suspects are one guilty task, or all those of a call that met an outage or may not be repeated. */
    void fail(List<Task> suspects, Failure failure, long now) {
        Task first = suspects.get(0);
        if (failure.kind() == FailureKind.OUTAGE && first.trouble().outages == 0) {
            breaker.onFirstOutageOfRecord(now);
        }
        boolean fatal = failure.kind() == FailureKind.FATAL;
        // At most once, a record is committed already: no successor would get it, and only a dead letter keeps it.
        boolean spent = rules.atMostOnce() && (fatal || failure.stage() == Failure.Stage.HANDLER);
        for (Task task : suspects) {
            if (task.isStale() || task.state == State.DONE || (fatal && !spent)) {
                takeBack(task);
            } else if (spent || (task == first && !retryPolicy.retries(task.trouble(), failure, now))) {
                task.trouble().failure = failure;
                task.state = State.DEAD_LETTERING;
                deadLetterWriter.accept(task);
            } else {
                // Halves from try to try, in case one of these records only looks like an outage.
                task.trouble().sliceLimit = Math.min(task.sliceLimit(), (suspects.size() + 1) / 2);
                retries += task == first ? 1 : 0;
                takeBack(task);
            }
        }
    }

    void takeBack(Task task) {
        if (task.state != State.DONE) {
            requeue(task);
        }
        release(task);
    }

    private void requeue(Task task) {
        long notBefore = task.trouble == null ? 0 : task.trouble.notBefore;
        task.state = notBefore == 0 ? State.QUEUED : State.RETRYING;
        if (mayRun(task)) {
            lanes.putBack(task, notBefore);
        }
    }

    private boolean mayRun(Task task) {
        return rules.atMostOnce() ? !task.isStale() : task.partition.state == Partition.State.ACTIVE;
    }

    private void complete(Task task, long now) {
        markDone(task, now);
        if (rules.commitsEachRecord()) {
            task.partition.handedOut--;
            commits.holdUntilCommitted(task);
        } else {
            release(task);
        }
    }

    private void markDone(Task task, long now) {
        if (rules.transactional()) {
            stage(task);
        } else {
            task.state = State.DONE;
            buffer.remove(task);
            if (rules.atMostOnce()) {
                return;
            }
            task.partition.tracker.finish(task);
        }
        task.partition.dirty = true;
        policy.onDone(--task.poll.unfinished == 0, now);
    }

    private void stage(Task task) {
        long outputBytes = 0;
        for (ProducerRecord<byte[], byte[]> output : task.outputs) {
            outputBytes += Task.sizeOf(output.key(), output.value(), output.headers());
        }
        task.state = State.STAGED;
        task.partition.tracker.stage(task);
        commits.stage(task);
        buffer.park(task, outputBytes);
        if (buffer.isFullOfParked()) {
            policy.block();
        }
    }

    private void release(Task task) {
        task.partition.handedOut--;
        lanes.release(task.lane);
    }
}
