package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.LOST;

import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Sender;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import java.util.List;

final class UncleanElection extends Scenario {

    UncleanElection() {
        super(
                "unclean-election",
                "A stale follower leads, and acknowledged records vanish.",
                "topic.unclean.leader.election.enable: false");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("unclean election", UncleanElection::play)
                        .set("topic.unclean.leader.election.enable", true)
                        .set("topic.min.insync.replicas", 1)
                        .expect(100, LOST),
                Setup.safe("Ackord: clean elections only", UncleanElection::play));
    }

    private static void play(Run run) {
        Topic topic = run.createTopic(1);
        Sender sender = run.sender();
        LoneLeader.writeAndKill(run, topic, sender);

        run.faults().restore();
        sender.awaitAnswers();
    }
}
