package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.FAILED;
import static dev.ackord.lab.Measure.LOST;

import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Sender;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import dev.ackord.testkit.Broker;
import java.util.List;
import java.util.Map;

final class MinIsrOne extends Scenario {

    MinIsrOne() {
        super(
                "min-isr-1",
                "acks=all with only the leader in the ISR: offline if its disk survives, loss if not.",
                "topic.min.insync.replicas: 2, not 1");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("minimum 1, disk lost", MinIsrOne::diskIsLost)
                        .set("topic.min.insync.replicas", 1)
                        .expect(200, LOST),
                Setup.risky("minimum 1, disk survives", MinIsrOne::diskSurvives)
                        .set("topic.min.insync.replicas", 1)
                        .expect(10, FAILED),
                Setup.safe("Ackord: minimum 2, disk lost", MinIsrOne::diskIsLost));
    }

    private static void diskIsLost(Run run) {
        Topic topic = run.createTopic(1);
        Sender sender = run.sender();
        Broker leader = LoneLeader.writeAndKill(run, topic, sender);

        run.faults().wipeDisk(leader);
        run.faults().restore();
        sender.awaitAnswers();
    }

    private static void diskSurvives(Run run) {
        Topic topic = run.createTopic(1);
        LoneLeader.writeAndKill(run, topic, run.sender());

        run.require(topic.isOffline(), "the partition found another leader");
        run.sender(Map.of("delivery.timeout.ms", "1000", "request.timeout.ms", "500"))
                .send(10);
        run.faults().restore();
    }
}
