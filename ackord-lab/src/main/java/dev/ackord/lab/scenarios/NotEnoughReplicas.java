package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.ACKNOWLEDGED;
import static dev.ackord.lab.Measure.FAILED;

import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Sender;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import dev.ackord.testkit.Broker;
import dev.ackord.testkit.Fault;
import dev.ackord.testkit.Requests;
import dev.ackord.testkit.Wait;
import java.util.List;

final class NotEnoughReplicas extends Scenario {

    NotEnoughReplicas() {
        super(
                "not-enough-replicas",
                "With 3 replicas and a minimum of 2, one broker down still writes and two down refuse.",
                "producer.retries: a refusal is temporary, so keep retrying");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("minimum 2, retries=0", NotEnoughReplicas::play)
                        .set("topic.min.insync.replicas", 2)
                        .set("producer.retries", 0)
                        .expect(200, ACKNOWLEDGED)
                        .expect(100, FAILED),
                Setup.safe("Ackord: minimum 2, retries", NotEnoughReplicas::play)
                        .expect(300, ACKNOWLEDGED));
    }

    private static void play(Run run) {
        Topic topic = run.createTopic(1);
        Sender sender = run.sender();
        sender.send(100);

        List<Broker> followers = topic.followers();
        run.require(!followers.isEmpty(), "the topic has no follower to kill");
        for (Broker follower : followers) {
            run.faults().kill(follower);
            Fault answers = run.faults().network().countResponses(Requests.produce());
            sender.start(100);
            Wait.until("the leader's answer", () -> answers.hits() > 0 || sender.isAnswered());
            if (topic.hasEnoughReplicas()
                    || !sender.waitsForReplicas()
                    || run.producerConfig().getInt("retries") == 0) {
                sender.awaitAnswers();
            } else {
                run.say("The leader refuses, and the producer keeps retrying.");
            }
        }

        run.faults().restore();
        sender.awaitAnswers();
    }
}
