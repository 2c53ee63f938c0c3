package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.DUPLICATED;
import static dev.ackord.lab.Measure.LOST;

import dev.ackord.lab.App;
import dev.ackord.lab.Member;
import dev.ackord.lab.Role;
import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

final class AutoCommit extends Scenario {

    AutoCommit() {
        super(
                "auto-commit",
                "A crash at 30 of 100: a plain loop repeats 30; close() after an exception, or a worker thread, loses 70.",
                "consumer.enable.auto.commit: false, and commit only what is done");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                autoCommitting("plain loop, killed", run -> Crash.after(run, 30, AutoCommit::plainLoop))
                        .expect(30, DUPLICATED),
                autoCommitting("exception, then close()", AutoCommit::closeAfterException)
                        .expect(70, LOST),
                autoCommitting("worker thread, killed", AutoCommit::killWorker).expect(70, LOST),
                Setup.safe("Ackord with the inbox, killed", run -> Crash.after(run, 30, Programs::ackordWithInbox)));
    }

    private static Setup autoCommitting(String label, Consumer<Run> story) {
        return Setup.risky(label, story)
                .set("consumer.enable.auto.commit", true)
                .set("consumer.auto.commit.interval.ms", 100);
    }

    private static void closeAfterException(Run run) {
        run.createTopic(1);
        run.sender().send(100);
        run.group().drainWith(AutoCommit::throwAtThirtyOne);
        run.group().drainWith(AutoCommit::plainLoop);
    }

    private static void killWorker(Run run) {
        Member first = Crash.catchAfter(run, 30, Role.of(AutoCommit::handOverToWorker));
        first.await("to commit by itself", () -> run.group().lag() == 0);
        first.kill("after 30 of 100 records");
        run.group().drainWith(AutoCommit::plainLoop);
    }

    /** Commits happen only inside poll() and close(), however short the interval. */
    private static void plainLoop(App app) {
        try (var consumer = app.consumer()) {
            while (app.isRunning()) {
                for (var record : app.poll(consumer)) {
                    app.handle(record);
                }
            }
        }
    }

    private static void throwAtThirtyOne(App app) {
        try (var consumer = app.consumer()) {
            while (app.isRunning()) {
                for (var record : app.poll(consumer)) {
                    if (record.value().equals("31")) {
                        throw new ArithmeticException("a bug in the handler");
                    }
                    app.handle(record);
                }
            }
        } catch (ArithmeticException e) {
            app.say("throws at record 31, and try-with-resources closes it.");
        }
    }

    private static void handOverToWorker(App app) {
        ExecutorService worker = Executors.newSingleThreadExecutor();
        try (var consumer = app.consumer()) {
            while (app.isRunning()) {
                app.poll(consumer).forEach(record -> worker.execute(() -> app.handle(record)));
            }
        } finally {
            worker.shutdown();
        }
    }
}
