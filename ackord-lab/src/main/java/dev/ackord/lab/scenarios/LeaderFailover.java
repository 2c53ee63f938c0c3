package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.ACKNOWLEDGED;
import static dev.ackord.lab.Measure.FAILED;
import static dev.ackord.lab.Measure.KEYS_MOVED;

import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Sender;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import dev.ackord.testkit.Fault;
import dev.ackord.testkit.Requests;
import java.util.List;

final class LeaderFailover extends Scenario {

    LeaderFailover() {
        super(
                "leader-failover",
                "A producer finds the new leader and retries; with retries=0 the send fails.",
                "producer.retries: leave it at its default, and bound retries by delivery.timeout.ms");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("retries=0", LeaderFailover::play)
                        .set("producer.retries", 0)
                        .expectAtLeast(1, FAILED),
                Setup.safe("Ackord retries", LeaderFailover::play)
                        .expect(300, ACKNOWLEDGED)
                        .expect(0, KEYS_MOVED));
    }

    private static void play(Run run) {
        Topic topic = run.createTopic(3);
        Sender sender = run.sender();
        sender.send(100);
        topic.awaitReplicated(100);

        // The leader must die with a request under way: a send that has not left yet simply waits for the next leader.
        Fault underWay = run.faults().network().dropRequests(Requests.produce());
        sender.start(100);
        underWay.awaitHit();
        run.faults().kill(topic.leader());
        run.faults().restoreIfOffline(topic);

        sender.awaitAnswers();
        sender.send(100);
        topic.observeMovedKeys();
    }
}
