package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.DUPLICATED;
import static dev.ackord.lab.Measure.FAILED_YET_ARRIVED;

import dev.ackord.lab.Program;
import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Sender;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import dev.ackord.testkit.Requests;
import java.time.Duration;
import java.util.List;
import java.util.Map;

final class DeliveryTimeout extends Scenario {
    private static final Duration OUTAGE = Duration.ofSeconds(3);
    private static final Map<String, String> PATIENT =
            Map.of("delivery.timeout.ms", "120000", "request.timeout.ms", "30000");

    DeliveryTimeout() {
        super(
                "delivery-timeout",
                "The callback gets an error, yet the record was written.",
                "treat a time-out as unknown: send again under the same event id, into an inbox");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                impatient(Setup.risky("the error is believed", DeliveryTimeout::timeOut))
                        .expect(1, FAILED_YET_ARRIVED),
                impatient(Setup.risky("the record is sent again", run -> sendAgain(run, Programs::commitAfterEachPoll)))
                        .expect(1, DUPLICATED),
                impatient(Setup.safe("Ackord: sent again, inbox", run -> sendAgain(run, Programs::ackordWithInbox))));
    }

    private static Setup impatient(Setup setup) {
        return setup.set("producer.delivery.timeout.ms", OUTAGE.toMillis()).set("producer.request.timeout.ms", 2_000);
    }

    private static void timeOut(Run run) {
        Topic topic = run.createTopic(1);
        run.sender(PATIENT).send(5);

        run.faults().dropResponses(Requests.produce());
        Sender sender = run.sender();
        sender.start(1);
        topic.awaitReplicated(6);
        if (run.producerConfig().getInt("delivery.timeout.ms") <= OUTAGE.toMillis()) {
            sender.awaitAnswers();
        } else {
            run.letPass(OUTAGE);
        }
        run.faults().heal();
        sender.awaitAnswers();
    }

    private static void sendAgain(Run run, Program consumer) {
        timeOut(run);
        run.sender(PATIENT).resend("6");
        run.group().drainWith(consumer);
    }
}
