package dev.ackord.internal.schedule;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tasks that must run one after another, in order of arrival. */
final class Lane {
    /** Null for the lane of a single unordered task. */
    final @Nullable Object key;

    final Map<Object, Lane> home;

    @Nullable
    Task head;

    private @Nullable Task tail;

    /** Tasks that were taken out and are not settled. While there are any, no more may be taken. */
    int holds;

    boolean scheduled;
    long notBefore;
    /** Its place in the queue that it is scheduled in; fixed while it is there. */
    long rank;

    Lane(@Nullable Object key, Map<Object, Lane> home) {
        this.key = key;
        this.home = home;
    }

    void append(Task task) {
        if (tail == null) {
            head = task;
        } else {
            tail.nextInLane = task;
        }
        tail = task;
    }

    /** Quick for tasks that belong at the front, as returning ones nearly always do. */
    void insert(Task task) {
        Task before = null;
        Task after = head;
        while (after != null && after.sequence < task.sequence) {
            before = after;
            after = after.nextInLane;
        }
        task.nextInLane = after;
        if (before == null) {
            head = task;
        } else {
            before.nextInLane = task;
        }
        if (after == null) {
            tail = task;
        }
    }

    void removeHead(Task task) {
        head = task.nextInLane;
        task.nextInLane = null;
        if (head == null) {
            tail = null;
        }
    }
}
