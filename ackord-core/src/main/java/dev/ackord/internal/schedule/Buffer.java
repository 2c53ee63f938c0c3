package dev.ackord.internal.schedule;

/**
 * Counts what is buffered against the limits. Each partition gets an equal share, so a blocked one cannot crowd out
 * the others. Parked tasks count only towards the total: a handler may collect many before it acknowledges any.
 */
final class Buffer {
    /** With few partitions an equal share is more than workers need, and would outgrow the commit's done-set. */
    private static final int LARGEST_SHARE_DIVISOR = 50;

    private final Rules rules;
    final Load total = new Load();
    private final Load parked = new Load();
    private int shareRecords;
    private long shareBytes;
    private boolean fullPartitionsChanged;

    Buffer(Rules rules) {
        this.rules = rules;
    }

    void divideAmong(int partitions) {
        int enoughForWorkers = 4 * Math.max(rules.maxPollRecords(), rules.concurrency());
        int largest = Math.max(rules.bufferRecords() / LARGEST_SHARE_DIVISOR, enoughForWorkers);
        // A poll adds at most half the buffer, so with a quarter at most no partition can ever fill it alone.
        int shares = Math.max(4, partitions);
        shareRecords = Math.max(1, Math.min(largest, rules.bufferRecords() / shares));
        shareBytes = Math.max(1, rules.bufferBytes() / shares);
    }

    void add(Task task) {
        total.add(task);
        task.partition.active.add(task);
    }

    void park(Task task, long extraBytes) {
        remove(task);
        task.bytes += extraBytes;
        total.add(task);
        parked.add(task);
        task.partition.parked.add(task);
    }

    void unpark(Task task) {
        parked.remove(task);
        task.partition.parked.remove(task);
        task.partition.active.add(task);
    }

    void remove(Task task) {
        total.remove(task);
        task.partition.active.remove(task);
        if (task.partition.full) {
            review(task.partition);
        }
    }

    void drop(Partition partition) {
        total.remove(partition.active);
        total.remove(partition.parked);
        parked.remove(partition.parked);
        fullPartitionsChanged = true;
    }

    /** A full partition stays so until a quarter of its share is free, or it would flap with every record. */
    void review(Partition partition) {
        int quarters = partition.full ? 3 : 4;
        boolean full = 4L * partition.active.records >= (long) quarters * shareRecords
                || 4.0 * partition.active.bytes >= (double) quarters * (double) shareBytes;
        fullPartitionsChanged |= full != partition.full;
        partition.full = full;
    }

    boolean isFull() {
        return total.records >= rules.bufferRecords() || total.bytes >= rules.bufferBytes();
    }

    /** Whether parked tasks alone take up one part in so many of the buffer. */
    boolean parkedFills(int parts) {
        return parked.records >= rules.bufferRecords() / parts || parked.bytes >= rules.bufferBytes() / parts;
    }

    boolean fullPartitionsChanged() {
        return fullPartitionsChanged;
    }

    void forgetChange() {
        fullPartitionsChanged = false;
    }
}
