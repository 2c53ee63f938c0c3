package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.LOST;

import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Sender;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import dev.ackord.testkit.Broker;
import java.util.List;

final class AcksOne extends Scenario {

    AcksOne() {
        super(
                "acks-1",
                "With acks=1 the leader confirms records that no follower has, and they die with it.",
                "producer.acks: all, not 1");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("acks=1", AcksOne::play).set("producer.acks", 1).expect(100, LOST),
                Setup.safe("Ackord: acks=all", AcksOne::play));
    }

    private static void play(Run run) {
        Topic topic = run.createTopic(1);
        Sender sender = run.sender();
        sender.send(100);
        topic.awaitReplicated(100);

        Broker leader = topic.leader();
        run.faults().cutReplication(leader);
        sender.start(100);
        topic.awaitUnreplicated();
        if (!sender.waitsForReplicas()) {
            sender.awaitAnswers();
        }
        run.faults().kill(leader);
        run.faults().restoreIfOffline(topic);

        sender.awaitAnswers();
        sender.send(100);
    }
}
