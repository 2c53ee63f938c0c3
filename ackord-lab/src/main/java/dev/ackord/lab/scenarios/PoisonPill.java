package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.STUCK;

import dev.ackord.lab.App;
import dev.ackord.lab.Member;
import dev.ackord.lab.Program;
import dev.ackord.lab.Role;
import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Sender;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

final class PoisonPill extends Scenario {
    private static final String POISON = "31";
    private static final Duration BACK_OFF = Duration.ofMillis(200);

    PoisonPill() {
        super(
                "poison-pill",
                "Lag grows behind one record that always fails; bounded retries and a dead letter free it.",
                "a limit on attempts, and a dead-letter topic");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("retry for ever", run -> play(run, PoisonPill::retryForEver))
                        .expect(170, STUCK),
                Setup.safe("Ackord: 3 attempts, dead letter", run -> play(run, PoisonPill::deadLetter)));
    }

    private static void play(Run run, Program program) {
        Topic topic = run.createTopic(1);
        Sender sender = run.sender();
        sender.send(100, index -> "order-" + index);
        run.faults().note("The handler throws whenever it meets record " + POISON + ".");

        Member consumer = run.group().start(Role.of(program));
        consumer.await("to try three times", () -> consumer.remarks() >= 3);
        sender.send(100, index -> "order-" + (100 + index));
        topic.awaitReplicated(200);
        int attempts = consumer.remarks();
        consumer.await(
                "to try again or go on",
                () -> consumer.remarks() > attempts || run.group().lag() == 0);
        consumer.stop();

        run.say("The lag is " + run.group().lag() + ".");
        run.group().leaveUnread();
    }

    private static void handle(App app, ConsumerRecord<String, String> record) {
        if (record.value().equals(POISON)) {
            app.say("fails on record " + POISON + ".");
            throw new ArithmeticException("a bug in the handler");
        }
        app.handle(record);
    }

    private static void retryForEver(App app) throws InterruptedException {
        try (var consumer = app.consumer()) {
            while (app.isRunning()) {
                for (var record : app.poll(consumer)) {
                    try {
                        handle(app, record);
                    } catch (ArithmeticException e) {
                        consumer.seek(new TopicPartition(record.topic(), record.partition()), record.offset());
                        TimeUnit.MILLISECONDS.sleep(BACK_OFF.toMillis());
                        break;
                    }
                }
                consumer.commitSync();
            }
        }
    }

    private static void deadLetter(App app) throws InterruptedException {
        app.serve(app.listener().backOff(BACK_OFF, BACK_OFF).start(record -> handle(app, record)));
    }
}
