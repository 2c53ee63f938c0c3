package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.DUPLICATED;

import dev.ackord.lab.App;
import dev.ackord.lab.Role;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import dev.ackord.listen.AckMode;
import java.time.Duration;
import java.util.List;

final class AckModes extends Scenario {

    AckModes() {
        super(
                "ack-modes",
                "A crash after 10 of 100 under each of the seven ack modes, then with the inbox.",
                "the ack mode bounds the repeats, and the inbox removes them");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                mode(AckMode.RECORD, "").expect(1, DUPLICATED),
                mode(AckMode.BATCH, "").expect(10, DUPLICATED),
                mode(AckMode.TIME, ", 1 min").expect(10, DUPLICATED),
                mode(AckMode.COUNT, ", 4").expectBetween(1, 10, DUPLICATED),
                mode(AckMode.COUNT_TIME, ", 4 or 1 min").expectBetween(1, 10, DUPLICATED),
                mode(AckMode.MANUAL, "").expect(10, DUPLICATED),
                mode(AckMode.MANUAL_IMMEDIATE, "").expect(1, DUPLICATED),
                Setup.safe("BATCH with the inbox", run -> Crash.after(run, 10, Programs::ackordWithInbox)));
    }

    private static Setup mode(AckMode mode, String limits) {
        return Setup.risky(mode + limits, run -> {
            Crash.catchAfter(run, 10, Role.of(app -> listen(app, mode)).taking(Duration.ofMillis(25)))
                    .kill("after 10 of 100 records");
            run.group().drainWith(Programs::ackord);
        });
    }

    private static void listen(App app, AckMode mode) throws Exception {
        var listener = app.listener().ackMode(mode);
        if (mode == AckMode.TIME || mode == AckMode.COUNT_TIME) {
            listener.ackTime(Duration.ofMinutes(1));
        }
        if (mode == AckMode.COUNT || mode == AckMode.COUNT_TIME) {
            listener.ackCount(4);
        }
        if (mode.isManual()) {
            app.serve(listener.startManual((record, acknowledgment) -> {
                app.handle(record);
                acknowledgment.acknowledge();
            }));
        } else {
            app.serve(listener.start(app::handle));
        }
    }
}
