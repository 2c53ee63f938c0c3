package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.DUPLICATED;

import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Sender;
import dev.ackord.lab.Setup;
import dev.ackord.testkit.Fault;
import dev.ackord.testkit.Requests;
import java.util.List;

final class LostAck extends Scenario {

    LostAck() {
        super(
                "lost-ack",
                "When an acknowledgement is lost, a retry duplicates; the idempotent producer does not.",
                "producer.enable.idempotence: true");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("idempotence off", LostAck::play)
                        .set("producer.enable.idempotence", false)
                        .expect(1, DUPLICATED),
                Setup.safe("Ackord: idempotence on", LostAck::play));
    }

    private static void play(Run run) {
        run.createTopic(1);
        Sender sender = run.sender();
        sender.send(5);
        run.require(!sender.isFireAndForget(), "with acks=0 there is no acknowledgement to lose");

        Fault lostAck = run.faults()
                .inject(
                        "The next acknowledgement is lost with its connection.",
                        network -> network.swallowNextResponse(Requests.produce()));
        sender.start(1);
        lostAck.awaitHit();
        sender.awaitAnswers();
        sender.send(4);
    }
}
