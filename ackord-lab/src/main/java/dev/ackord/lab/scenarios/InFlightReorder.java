package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.REORDERED;

import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Sender;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import dev.ackord.testkit.Fault;
import dev.ackord.testkit.Faults;
import dev.ackord.testkit.Requests;
import java.util.List;

final class InFlightReorder extends Scenario {
    private static final String IN_FLIGHT = "max.in.flight.requests.per.connection";

    InFlightReorder() {
        super(
                "in-flight-reorder",
                "Five requests in flight reorder on a retry; one in flight, or idempotence, does not.",
                "producer.enable.idempotence: true, which keeps the order with five in flight");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("5 in flight, idempotence off", InFlightReorder::play)
                        .set("producer.enable.idempotence", false)
                        .set("producer." + IN_FLIGHT, 5)
                        .expect(1, REORDERED),
                Setup.safe("1 in flight, idempotence off", InFlightReorder::play)
                        .withPlainProducer()
                        .set("producer.enable.idempotence", false)
                        .set("producer." + IN_FLIGHT, 1),
                Setup.safe("Ackord: 5 in flight, idempotence on", InFlightReorder::play));
    }

    private static void play(Run run) {
        Topic topic = run.createTopic(1);
        Sender sender = run.sender();
        sender.send(1);
        topic.awaitReplicated(1);

        Fault requests = run.faults().network().countRequests(Requests.produce());
        Fault slowAnswers = run.faults().network().holdResponses(Requests.produce());
        Fault damage = run.faults()
                .inject("The next request is damaged, so the leader will reject it.", Faults::corruptNextProduce);
        for (int sent = 1; sent <= 5; sent++) {
            sender.start(1);
            requests.awaitHits(Math.min(sent, run.producerConfig().getInt(IN_FLIGHT)));
        }
        damage.awaitHit();
        slowAnswers.heal();

        sender.awaitAnswers();
        run.say("The log reads " + String.join(" ", topic.ids()) + ".");
    }
}
