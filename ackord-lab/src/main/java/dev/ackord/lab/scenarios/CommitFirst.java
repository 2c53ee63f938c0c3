package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.DUPLICATED;
import static dev.ackord.lab.Measure.LOST;

import dev.ackord.lab.App;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import java.util.List;

final class CommitFirst extends Scenario {

    CommitFirst() {
        super(
                "commit-first",
                "Commit first and a crash loses records; commit last and it repeats them.",
                "commit after the work, and let an inbox absorb the repeats");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("commit first: at most once", run -> Crash.after(run, 30, CommitFirst::commitBeforeWork))
                        .expect(70, LOST),
                Setup.risky("commit last: at least once", run -> Crash.after(run, 30, Programs::commitAfterEachPoll))
                        .expect(30, DUPLICATED),
                Setup.safe("Ackord: commit last, inbox", run -> Crash.after(run, 30, Programs::ackordWithInbox)));
    }

    private static void commitBeforeWork(App app) {
        try (var consumer = app.consumer()) {
            while (app.isRunning()) {
                var records = app.poll(consumer);
                consumer.commitSync();
                records.forEach(app::handle);
            }
        }
    }
}
