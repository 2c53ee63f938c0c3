package dev.ackord.lab.scenarios;

import dev.ackord.lab.Run;
import dev.ackord.lab.Sender;
import dev.ackord.lab.Topic;
import dev.ackord.testkit.Broker;

/** The opening that two stories share: the ISR shrinks to the leader, which takes what writes it may and is killed. */
final class LoneLeader {
    private LoneLeader() {}

    /** Returns the killed leader. */
    static Broker writeAndKill(Run run, Topic topic, Sender sender) {
        sender.send(100);
        topic.awaitReplicated(100);

        Broker leader = topic.leader();
        run.faults().cutReplication(leader);
        // An idle follower lags behind nothing, so only a write makes the ISR shrink.
        sender.start(100);
        topic.awaitIsr(1);
        if (topic.hasEnoughReplicas() || !sender.waitsForReplicas()) {
            sender.awaitAnswers();
        } else {
            run.say("Too few replicas are in sync, so nothing more is acknowledged.");
        }
        run.faults().kill(leader);
        return leader;
    }
}
