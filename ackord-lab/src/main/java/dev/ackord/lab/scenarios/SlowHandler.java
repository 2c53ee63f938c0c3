package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.DUPLICATED;

import dev.ackord.lab.Member;
import dev.ackord.lab.Program;
import dev.ackord.lab.Role;
import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import java.time.Duration;
import java.util.List;

final class SlowHandler extends Scenario {

    SlowHandler() {
        super(
                "slow-handler",
                "A poll that takes longer than max.poll.interval.ms evicts its consumer, and the rebalance repeats its records.",
                "keep polling while handlers work, or lower consumer.max.poll.records");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                shortInterval(Setup.risky(
                                "handler on the poll thread", run -> play(run, Programs::commitAfterEachPoll)))
                        .expect(10, DUPLICATED),
                shortInterval(Setup.safe("Ackord: handlers beside it", run -> play(run, Programs::ackord))));
    }

    /** A member hears of a rebalance through its heartbeat, and has only the poll interval to take part in it. */
    private static Setup shortInterval(Setup setup) {
        return setup.set("consumer.max.poll.interval.ms", 3_000).set("consumer.heartbeat.interval.ms", 200);
    }

    private static void play(Run run, Program program) {
        Topic topic = run.createTopic(1);
        run.sender().send(10);
        topic.awaitReplicated(10);

        Member slow = run.group().start(Role.of(program).taking(Duration.ofMillis(400)));
        slow.awaitWork();
        run.faults().note("Consumer A takes 400 ms for each of 10 records.");
        Member second = run.group().start(Role.of(program));

        second.await(
                "to see the work done",
                () -> run.group().effects() >= 10 && run.group().lag() == 0);
    }
}
