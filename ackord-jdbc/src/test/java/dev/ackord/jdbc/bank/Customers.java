package dev.ackord.jdbc.bank;

import static dev.ackord.jdbc.DatabaseContract.await;

import dev.ackord.jdbc.TestDatabase;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Keeps asking for transfers, and remembers them. That list is the truth which the bank is judged by. */
final class Customers implements AutoCloseable {
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final List<Transfer> requested = new ArrayList<>();
    private final TestDatabase database;
    private final Random random;

    @SuppressWarnings("FutureReturnValueIgnored") // If it dies, the wait for more transfers fails.
    Customers(TestDatabase database, long seed, Duration pause) {
        this.database = database;
        random = new Random(seed);
        thread.scheduleWithFixedDelay(this::request, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void request() {
        Transfer transfer = Transfer.random(count(), random);
        await().pollInSameThread().ignoreExceptions().until(() -> insert(transfer));
        synchronized (this) {
            requested.add(transfer);
        }
    }

    /** An insert that failed as the database crashed may have happened all the same. */
    private boolean insert(Transfer transfer) throws SQLException {
        if (database.count("request WHERE id = " + transfer.id()) == 0) {
            database.execute("INSERT INTO request VALUES (?, ?, 0)", transfer.id(), transfer.text());
        }
        return true;
    }

    synchronized List<Transfer> requested() {
        return List.copyOf(requested);
    }

    synchronized int count() {
        return requested.size();
    }

    void awaitMore(int transfers) {
        int goal = count() + transfers;
        await().until(() -> count() >= goal);
    }

    @Override
    public void close() {
        thread.shutdown();
        await().until(thread::isTerminated);
    }
}
