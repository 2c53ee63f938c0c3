package dev.ackord.jdbc;

import dev.ackord.testkit.database.DatabaseKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an empty database and threads. */
public abstract class DatabaseContract {
    protected final DatabaseKind kind;
    protected final ExecutorService threads = Executors.newCachedThreadPool();
    protected TestDatabase database;

    protected DatabaseContract(DatabaseKind kind) {
        this.kind = kind;
    }

    @BeforeEach
    void createDatabase() {
        database = new TestDatabase(kind);
    }

    @AfterEach
    void dropConnections() {
        threads.shutdownNow();
        if (database != null) {
            database.close();
        }
    }

    public static ConditionFactory await() {
        return Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20));
    }

    /** Starts that many runs at the same moment, and waits for all. */
    protected void race(int runs, Callable<?> task) throws Exception {
        CyclicBarrier start = new CyclicBarrier(runs);
        List<Future<?>> running = new ArrayList<>();
        for (int i = 0; i < runs; i++) {
            running.add(threads.submit(() -> {
                start.await();
                return task.call();
            }));
        }
        for (Future<?> run : running) {
            run.get();
        }
    }
}
