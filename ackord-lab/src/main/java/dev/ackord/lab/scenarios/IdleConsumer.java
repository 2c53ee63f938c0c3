package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.HANDLERS_AT_ONCE;
import static dev.ackord.lab.Measure.IDLE_CONSUMERS;

import dev.ackord.lab.App;
import dev.ackord.lab.Group;
import dev.ackord.lab.Member;
import dev.ackord.lab.Program;
import dev.ackord.lab.Role;
import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import dev.ackord.listen.Ordering;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

final class IdleConsumer extends Scenario {
    private static final int PARTITIONS = 3;

    IdleConsumer() {
        super(
                "idle-consumer",
                "Four consumers on three partitions leave one idle; ordering by key uses the spare capacity.",
                "ordering by key, which lets workers share a partition");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("4 plain consumers", run -> play(run, 4, Programs::commitAfterEachPoll))
                        .set("consumer.heartbeat.interval.ms", 300)
                        .expect(1, IDLE_CONSUMERS)
                        .expectBetween(1, PARTITIONS, HANDLERS_AT_ONCE),
                Setup.safe("Ackord: 4 workers, by key", run -> play(run, 1, IdleConsumer::fourWorkers))
                        .expect(0, IDLE_CONSUMERS)
                        .expect(4, HANDLERS_AT_ONCE));
    }

    private static void play(Run run, int consumers, Program program) {
        run.createTopic(PARTITIONS);
        Group group = run.group();
        List<Member> members = Stream.generate(
                        () -> group.start(Role.of(program).taking(Duration.ofMillis(50))))
                .limit(consumers)
                .toList();
        Member any = members.get(0);
        any.await("to see the group settle", () -> group.isSettled(consumers, PARTITIONS));
        run.say("Partitions per consumer: " + group.partitionsPerMember() + ".");
        run.observe(IDLE_CONSUMERS, Collections.frequency(group.partitionsPerMember(), 0));

        run.sender().send(120, index -> "order-" + index % 40);
        any.await("to see the work done", () -> group.effects() >= 120);
        run.observe(HANDLERS_AT_ONCE, group.mostHandlersAtOnce());
        // A member that leaves while the others have yet to commit would cause repeats.
        any.await("to see the work committed", () -> group.lag() == 0);
    }

    private static void fourWorkers(App app) throws InterruptedException {
        app.serve(app.listener().ordering(Ordering.KEY).concurrency(4).start(app::handle));
    }
}
