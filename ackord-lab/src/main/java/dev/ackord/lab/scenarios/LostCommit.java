package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.DUPLICATED;

import dev.ackord.lab.Member;
import dev.ackord.lab.Mishaps;
import dev.ackord.lab.Program;
import dev.ackord.lab.Role;
import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import dev.ackord.testkit.Fault;
import dev.ackord.testkit.Requests;
import java.util.List;
import java.util.function.BiFunction;

final class LostCommit extends Scenario {

    LostCommit() {
        super(
                "lost-commit",
                "The work is done, and the commit or its answer is lost. The consumer cannot tell which.",
                "an inbox, which records the work in the transaction that does it");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky(
                                "the commit is lost",
                                run -> play(run, Programs::commitAfterEachPoll, Mishaps::dropRequests))
                        .expect(100, DUPLICATED),
                Setup.risky(
                        "only its answer is lost",
                        run -> play(run, Programs::commitAfterEachPoll, Mishaps::dropResponses)),
                Setup.safe(
                        "Ackord with the inbox, commit lost",
                        run -> play(run, Programs::ackordWithInbox, Mishaps::dropRequests)));
    }

    private static void play(Run run, Program program, BiFunction<Mishaps, Requests, Fault> lose) {
        Member first = Crash.catchAfter(run, 100, Role.of(program));

        Fault loss = lose.apply(run.faults(), Requests.offsetCommit());
        first.resume();
        loss.awaitHit();
        first.kill("while it waits for the answer");
        run.faults().heal();

        run.group().drainWith(program);
    }
}
