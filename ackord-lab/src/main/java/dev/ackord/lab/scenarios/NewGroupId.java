package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.DUPLICATED;
import static dev.ackord.lab.Measure.LOST;

import dev.ackord.lab.Member;
import dev.ackord.lab.Role;
import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Sender;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import java.util.List;

final class NewGroupId extends Scenario {

    NewGroupId() {
        super(
                "new-group-id",
                "A renamed group repeats everything with earliest, and skips with latest.",
                "copy the offsets to the new group before it starts");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("earliest", NewGroupId::justRename)
                        .set("consumer.auto.offset.reset", "earliest")
                        .expect(100, DUPLICATED),
                Setup.risky("latest", NewGroupId::justRename)
                        .set("consumer.auto.offset.reset", "latest")
                        .expect(50, LOST),
                Setup.safe("offsets copied first", NewGroupId::copyOffsets));
    }

    private static void justRename(Run run) {
        workAndStop(run);
        run.group().rename();
        run.group().drainWith(Programs::commitAfterEachPoll);
    }

    private static void copyOffsets(Run run) {
        workAndStop(run);
        run.group().setOffsets(run.group().rename());
        run.group().drainWith(Programs::commitAfterEachPoll);
    }

    /** The old group handles 100 records, and 50 more come while the service is down. */
    private static void workAndStop(Run run) {
        Topic topic = run.createTopic(1);
        Member old = run.group().start(Role.of(Programs::commitAfterEachPoll));
        old.awaitCaughtUp();
        Sender sender = run.sender();
        sender.send(100);
        old.await("to handle them", () -> run.group().effects() == 100);
        old.stop();
        run.say("Consumer A has handled them, and stops.");

        sender.send(50);
        topic.awaitReplicated(150);
    }
}
