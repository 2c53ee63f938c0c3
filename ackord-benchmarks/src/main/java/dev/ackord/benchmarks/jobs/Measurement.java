package dev.ackord.benchmarks.jobs;

import java.io.Serializable;

/**
 * The figures of one verified run.
 *
 * @param score records per second or, where latency is the point, its median in microseconds
 * @param cpuMicros the contender's whole JVM, per record; the broker and the database are not counted
 * @param heapMegabytes the most heap in use after any collection, those of the warm-up included
 */
public record Measurement(double score, double cpuMicros, double heapMegabytes) implements Serializable {}
