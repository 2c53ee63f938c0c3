package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.LOST;

import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import dev.ackord.testkit.Broker;
import java.util.List;

final class SingleReplica extends Scenario {

    SingleReplica() {
        super(
                "single-replica",
                "An auto-created topic has one copy, whatever acks says.",
                "topic.replication.factor: create topics with 3, and do not leave it to the brokers");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("auto-created, acks=all", run -> play(run, run.autoCreateTopic()))
                        .set("producer.acks", "all")
                        .expect(100, LOST),
                Setup.safe("Ackord creates the topic", run -> play(run, run.createTopic(1))));
    }

    private static void play(Run run, Topic topic) {
        run.sender().send(100);
        topic.awaitReplicated(100);

        Broker leader = topic.leader();
        run.faults().kill(leader);
        run.faults().wipeDisk(leader);
        run.faults().restore();
    }
}
