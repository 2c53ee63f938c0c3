package dev.ackord.benchmarks.jobs;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/** Counts records, and the time and CPU that this JVM has used since the first of them. */
final class Meter {
    private static final Duration LONGEST_START = Duration.ofMinutes(1);
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private static final LongAccumulator PEAK_HEAP = watchCollections();

    private final LongAdder count = new LongAdder();
    private final CountDownLatch started = new CountDownLatch(1);
    private long startNanos;
    private long startCpuNanos;

    void add(long records) {
        if (started.getCount() > 0) {
            start();
        }
        count.add(records);
    }

    synchronized void start() {
        if (started.getCount() > 0) {
            startCpuNanos = SYSTEM.getProcessCpuTime();
            startNanos = System.nanoTime();
            started.countDown();
        }
    }

    /** Waits for that many records, and returns false if the limit passes first. The limit runs from the first record. */
    boolean await(long records, Duration limit) throws InterruptedException, TimeoutException {
        if (!started.await(LONGEST_START.toSeconds(), TimeUnit.SECONDS)) {
            throw new TimeoutException("No record arrived in " + LONGEST_START.toSeconds() + " s");
        }
        return reaches(records, limit);
    }

    /** As {@link #await}, once the first record has been counted. */
    boolean reaches(long records, Duration limit) {
        while (count.sum() < records && !isPast(limit)) {
            Await.sleep(2);
        }
        return count.sum() >= records;
    }

    boolean isPast(Duration limit) {
        return elapsedNanos() >= limit.toNanos();
    }

    double rate() {
        return count.sum() * 1e9 / elapsedNanos();
    }

    Measurement stop(long records) {
        double rate = records * 1e9 / elapsedNanos();
        double cpuMicros = (SYSTEM.getProcessCpuTime() - startCpuNanos) / 1e3 / records;
        // With no collection to go by, what is in use now is the best upper bound.
        long heap = PEAK_HEAP.get() > 0
                ? PEAK_HEAP.get()
                : ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        return new Measurement(rate, cpuMicros, heap / 1e6);
    }

    private long elapsedNanos() {
        return System.nanoTime() - startNanos;
    }

    private static LongAccumulator watchCollections() {
        LongAccumulator peak = new LongAccumulator(Math::max, 0);
        List<String> heapPools = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getName)
                .toList();
        for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (collector.getName().equals("G1 Concurrent GC")) {
                // Its pauses leave the young generation's garbage in place.
                continue;
            }
            ((NotificationEmitter) collector)
                    .addNotificationListener(
                            (event, unused) -> {
                                var after = GarbageCollectionNotificationInfo.from((CompositeData) event.getUserData())
                                        .getGcInfo()
                                        .getMemoryUsageAfterGc();
                                peak.accumulate(after.entrySet().stream()
                                        .filter(pool -> heapPools.contains(pool.getKey()))
                                        .mapToLong(pool -> pool.getValue().getUsed())
                                        .sum());
                            },
                            null,
                            null);
        }
        return peak;
    }
}
