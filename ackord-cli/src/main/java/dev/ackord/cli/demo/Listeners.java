package dev.ackord.cli.demo;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.Durations;
import dev.ackord.cli.common.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** Runs two listener processes, and kills and restarts the one that falls into the trap. */
final class Listeners implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final long CHECK_MILLIS = 100;
    private static final int PROGRESS_STEPS = 5;

    private final ListenerJob job;
    private final Consumer<String> progress;
    private final List<ListenerProcess> everStarted = new CopyOnWriteArrayList<>();
    private final List<String> killed = new ArrayList<>();

    Listeners(ListenerJob job, Consumer<String> progress) {
        this.job = job;
        this.progress = progress;
        progress.accept("Starting two listeners, " + (job.inbox() ? "with" : "WITHOUT") + " the inbox");
        everStarted.add(new ListenerProcess("listener-1", job));
        everStarted.add(new ListenerProcess("listener-2", job));
    }

    void awaitReady() throws InterruptedException {
        await(() -> everStarted.stream().filter(ListenerProcess::isReady).count(), everStarted.size());
    }

    void awaitCommitted(LongSupplier committed, long total) throws InterruptedException {
        long[] stepsShown = {0};
        await(
                () -> {
                    long done = committed.getAsLong();
                    if (done * PROGRESS_STEPS / total > stepsShown[0]) {
                        stepsShown[0] = done * PROGRESS_STEPS / total;
                        progress.accept("Handled " + Text.number(done) + " of " + Text.count(total, "record"));
                    }
                    return done;
                },
                total);
    }

    /** Waits for as long as the count keeps rising. */
    private void await(LongSupplier count, long goal) throws InterruptedException {
        long highest = -1;
        Instant deadline = Instant.MAX;
        for (long now = count.getAsLong(); now < goal; now = count.getAsLong()) {
            if (now > highest) {
                highest = now;
                deadline = Instant.now().plus(PATIENCE);
            } else if (Instant.now().isAfter(deadline)) {
                String logs =
                        everStarted.stream().map(ListenerProcess::lastWords).collect(Collectors.joining("\n"));
                throw CliException.unreachable(
                        "The listeners have made no progress for " + Durations.format(PATIENCE) + ":\n" + logs, null);
            }
            everStarted.forEach(this::supervise);
            Thread.sleep(CHECK_MILLIS);
        }
    }

    private void supervise(ListenerProcess listener) {
        listener.requireAliveUnlessKilled();
        if (listener.awaitsKill()) {
            listener.close();
            killed.add(listener.member());
            progress.accept("SIGKILL " + listener.member()
                    + ", after a database commit and before its offset commit; restarting it");
            everStarted.add(new ListenerProcess(listener.member(), job));
        }
    }

    List<String> killed() {
        return killed;
    }

    long duplicatesSkipped() {
        return everStarted.stream()
                .mapToLong(ListenerProcess::duplicatesSkipped)
                .sum();
    }

    /** Returns once all that they reported has been heard. */
    @Override
    public void close() {
        everStarted.forEach(ListenerProcess::close);
    }
}
