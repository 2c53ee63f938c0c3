package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.FAILED;
import static dev.ackord.lab.Measure.FAILED_YET_ARRIVED;

import dev.ackord.lab.Program;
import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import dev.ackord.lab.Transactions;
import java.util.List;

final class AbortedTransaction extends Scenario {

    AbortedTransaction() {
        super(
                "aborted-transaction",
                "read_uncommitted, the default, delivers aborted records; read_committed does not.",
                "consumer.isolation.level: read_committed");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("read_uncommitted", run -> play(run, Programs::commitAfterEachPoll))
                        .set("consumer.isolation.level", "read_uncommitted")
                        .expect(10, FAILED_YET_ARRIVED),
                Setup.safe("Ackord: read_committed", run -> play(run, Programs::ackord))
                        .expect(10, FAILED));
    }

    private static void play(Run run, Program consumer) {
        Topic topic = run.createTopic(1);
        var transactions = new Transactions(run);
        transactions.commit(10);
        transactions.abort(10);
        transactions.commit(10);
        // Each transaction ends with a marker, which takes an offset too.
        topic.awaitReplicated(33);

        run.group().drainWith(consumer);
    }
}
