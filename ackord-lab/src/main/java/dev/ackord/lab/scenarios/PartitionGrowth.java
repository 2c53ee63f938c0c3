package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.REORDERED;

import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import java.util.List;
import org.apache.kafka.common.errors.InvalidPartitionsException;

final class PartitionGrowth extends Scenario {
    PartitionGrowth() {
        super(
                "partition-growth",
                "After a topic grows, a cancellation overtakes its creation, unless the topic was drained first. A shrink is refused.",
                "drain the topic before adding partitions");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("grown under a backlog", run -> growAndCancel(run, createOrders(run)))
                        .expectAtLeast(1, REORDERED),
                Setup.safe("drained, then grown", PartitionGrowth::drainFirst));
    }

    private static void drainFirst(Run run) {
        Topic topic = createOrders(run);
        run.group().drainWith(Programs::commitAfterEachPoll);
        growAndCancel(run, topic);
    }

    private static Topic createOrders(Run run) {
        Topic topic = run.createTopic(2);
        run.say("100 orders are created.");
        run.sender().send(100, PartitionGrowth::order);
        topic.awaitReplicated(100);
        return topic;
    }

    private static void growAndCancel(Run run, Topic topic) {
        topic.resize(3);
        // The old producer would go on with two partitions until its metadata expired.
        run.say("A new producer cancels the 100 orders.");
        run.sender().send(100, PartitionGrowth::order);
        topic.awaitReplicated(200);
        topic.observeMovedKeys();
        run.group().drainWith(Programs::commitAfterEachPoll);

        try {
            topic.resize(2);
            run.require(false, "the brokers let the topic shrink");
        } catch (InvalidPartitionsException e) {
            run.say("Going back to 2 partitions is refused: InvalidPartitionsException.");
        }
    }

    private static String order(int index) {
        return "order-" + index;
    }
}
