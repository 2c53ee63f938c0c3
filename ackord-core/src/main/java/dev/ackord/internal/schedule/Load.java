package dev.ackord.internal.schedule;

/** A number of buffered records and their size. */
final class Load {
    int records;
    long bytes;

    void add(Task task) {
        records++;
        bytes += task.bytes;
    }

    void remove(Task task) {
        records--;
        bytes -= task.bytes;
    }

    void remove(Load part) {
        records -= part.records;
        bytes -= part.bytes;
    }
}
