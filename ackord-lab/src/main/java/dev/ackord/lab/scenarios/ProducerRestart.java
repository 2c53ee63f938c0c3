package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.DUPLICATED;

import dev.ackord.lab.Member;
import dev.ackord.lab.Program;
import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import dev.ackord.testkit.Requests;
import java.util.List;

final class ProducerRestart extends Scenario {

    ProducerRestart() {
        super(
                "producer-restart",
                "Idempotence ends with the producer; an event id and the inbox do not.",
                "an event id that outlives the producer, and an inbox that remembers it");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("idempotent producer", run -> play(run, Programs::commitAfterEachPoll))
                        .set("producer.enable.idempotence", true)
                        .expect(1, DUPLICATED),
                Setup.safe("Ackord: event id and inbox", run -> play(run, Programs::ackordWithInbox)));
    }

    private static void play(Run run, Program consumer) {
        Topic topic = run.createTopic(1);
        run.sender().send(5);

        run.faults().dropResponses(Requests.produce());
        Member producer = run.group().spawnProducer();
        topic.awaitReplicated(6);
        producer.kill("before it learns that its record was written");
        run.faults().heal();

        run.sender().resend("6");
        topic.awaitReplicated(7);
        run.group().drainWith(consumer);
    }
}
