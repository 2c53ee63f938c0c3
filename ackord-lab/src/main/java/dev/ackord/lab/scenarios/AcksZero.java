package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.LOST;

import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Sender;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import dev.ackord.testkit.Fault;
import dev.ackord.testkit.Requests;
import java.util.List;

final class AcksZero extends Scenario {

    AcksZero() {
        super(
                "acks-0",
                "With acks=0 the producer reports success for records that no broker received.",
                "producer.acks: all, not 0");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("acks=0", AcksZero::play).set("producer.acks", 0).expect(100, LOST),
                Setup.safe("Ackord: acks=all", AcksZero::play));
    }

    private static void play(Run run) {
        Topic topic = run.createTopic(1);
        Sender sender = run.sender();
        sender.send(100);
        topic.awaitReplicated(100);

        Fault outage = run.faults().dropRequests(Requests.produce());
        sender.start(100);
        outage.awaitHit();
        if (sender.isFireAndForget()) {
            sender.awaitAnswers();
        }
        run.faults().heal();
        sender.awaitAnswers();
    }
}
