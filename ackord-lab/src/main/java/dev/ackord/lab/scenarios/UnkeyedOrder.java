package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.REORDERED;

import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import java.util.List;

final class UnkeyedOrder extends Scenario {
    UnkeyedOrder() {
        super(
                "unkeyed-order",
                "An order's events without a key land on different partitions, and overtake each other.",
                "the order's id as the record's key");
    }

    @Override
    public List<Setup> setups() {
        return List.of( // Small batches stand for a busy producer, which moves to another partition whenever a batch is
                // full.
                Setup.risky("no key", UnkeyedOrder::withoutKeys)
                        .set("producer.batch.size", 100)
                        .expectAtLeast(1, REORDERED),
                Setup.safe("Ackord: keyed by order", UnkeyedOrder::withKeys).set("producer.batch.size", 100));
    }

    private static void withoutKeys(Run run) {
        Topic topic = run.createTopic(3);
        run.say("30 orders are created, then paid, then shipped. No record has a key.");
        run.sender().sendWithoutKeys(90, UnkeyedOrder::order);
        topic.awaitReplicated(90);
        run.group().drainWith(Programs::commitAfterEachPoll);
    }

    private static void withKeys(Run run) {
        Topic topic = run.createTopic(3);
        run.say("30 orders are created, then paid, then shipped. Each record has its order's key.");
        run.sender().send(90, UnkeyedOrder::order);
        topic.awaitReplicated(90);
        run.group().drainWith(Programs::ackord);
    }

    private static String order(int index) {
        return "order-" + index % 30;
    }
}
