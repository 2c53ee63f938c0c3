package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.DUPLICATED;

import dev.ackord.lab.Member;
import dev.ackord.lab.Program;
import dev.ackord.lab.Role;
import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import java.time.Duration;
import java.util.List;

final class HeartbeatLoss extends Scenario {
    private static final Duration FREEZE = Duration.ofSeconds(3);

    HeartbeatLoss() {
        super(
                "heartbeat-loss",
                "A frozen member passes session.timeout.ms, and two members work on the same records.",
                "an inbox: no time-out can stop a member that thaws");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                shortSession(Setup.risky("plain consumers", run -> play(run, Programs::commitAfterEachPoll)))
                        .expect(100, DUPLICATED),
                shortSession(Setup.safe("Ackord with the inbox", run -> play(run, Programs::ackordWithInbox))));
    }

    private static Setup shortSession(Setup setup) {
        return setup.set("consumer.session.timeout.ms", FREEZE.toMillis()).set("consumer.heartbeat.interval.ms", 300);
    }

    private static void play(Run run, Program program) {
        Member first = Crash.catchAfter(run, 30, Role.of(program));

        first.freeze();
        Member second = run.group().start(Role.of(program));
        if (run.consumerConfig().getInt("session.timeout.ms") <= FREEZE.toMillis()) {
            second.awaitAssignment();
            run.say("The session of consumer A has timed out, and its partition belongs to B.");
        } else {
            run.letPass(FREEZE);
        }
        first.thaw();
        first.resume();

        second.await("to see the work done", () -> run.group().lag() == 0);
    }
}
