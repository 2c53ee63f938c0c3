package dev.ackord.jdbc.bank;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.internal.Daemons;
import dev.ackord.testkit.ChildJvm;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.UUID;

/** What a process holds on to: its heap after a full collection, and its threads. */
record Vitals(long heapBytes, int threads) {
    /** Has this process answer each line of its input with that line and its vitals. */
    static void reportOnRequest() {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Daemons.start(
                "vitals",
                () -> requests.lines().forEach(request -> {
                    System.gc();
                    long heap = ManagementFactory.getMemoryPoolMXBeans().stream()
                            .filter(pool -> pool.getType() == MemoryType.HEAP)
                            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                            .sum();
                    System.out.println(request + " " + heap + " "
                            + ManagementFactory.getThreadMXBean().getThreadCount());
                }));
    }

    static Vitals of(ChildJvm process) {
        String request = UUID.randomUUID().toString();
        process.send(request);
        String[] answer = process.awaitLine(request).split(" ", -1);
        return new Vitals(Long.parseLong(answer[1]), Integer.parseInt(answer[2]));
    }
}
