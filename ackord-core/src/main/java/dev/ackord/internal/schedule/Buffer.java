package dev.ackord.internal.schedule;

/**
 * Counts what is buffered against the limits. Half of the buffer goes to the partitions in equal shares, so that
 * blocked ones cannot crowd out the others. The other half is for those that ask first, since a busy partition among
 * many needs more than its share. Parked tasks count only towards the total: a handler may collect many before it
 * acknowledges any.
 */
final class Buffer {
    private static final int WINDOWS_PER_BUFFER = 50;
    /** A poll adds at most half the buffer, so with a quarter at most no partition can ever fill it alone. */
    private static final int FEWEST_SHARES = 4;

    private final Rules rules;
    private final Pace pace;
    private final int window;
    final Load total = new Load();
    private final Load parked = new Load();
    private int equalShares = FEWEST_SHARES;
    private boolean fullPartitionsChanged;

    Buffer(Rules rules, Pace pace) {
        this.rules = rules;
        this.pace = pace;
        int enoughForWorkers = 4 * Math.max(rules.maxPollRecords(), rules.concurrency());
        window = Math.max(rules.bufferRecords() / WINDOWS_PER_BUFFER, enoughForWorkers);
    }

    void divideAmong(int partitions) {
        equalShares = Math.max(FEWEST_SHARES, 2 * partitions);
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
        int shares = hasSpareRoom() ? FEWEST_SHARES : equalShares;
        long shareBytes = Math.max(1, rules.bufferBytes() / shares);
        boolean full = 4L * partition.active.records >= (long) quarters * recordLimit(partition, shares)
                || 4.0 * partition.active.bytes >= (double) quarters * (double) shareBytes;
        fullPartitionsChanged |= full != partition.full;
        partition.full = full;
    }

    /**
     * Among few partitions a share is more than workers need, and would outgrow the commit's done-set, so a smaller
     * window applies. But a quick handler would run dry in that, while a resumed partition waits for its next fetch.
     */
    private int recordLimit(Partition partition, int shares) {
        int shareRecords = Math.max(1, rules.bufferRecords() / shares);
        return pace.isQuick() && !partition.scattered ? shareRecords : Math.min(shareRecords, window);
    }

    private boolean hasSpareRoom() {
        return total.records - parked.records < rules.bufferRecords() / 2
                && total.bytes - parked.bytes < rules.bufferBytes() / 2;
    }

    boolean isFull() {
        return total.records >= rules.bufferRecords() || total.bytes >= rules.bufferBytes();
    }

    boolean isFullOfParked() {
        return parked.records >= rules.bufferRecords() || parked.bytes >= rules.bufferBytes();
    }

    boolean fullPartitionsChanged() {
        return fullPartitionsChanged;
    }

    void forgetChange() {
        fullPartitionsChanged = false;
    }
}
