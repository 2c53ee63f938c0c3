package dev.ackord.lab.scenarios;

import static dev.ackord.lab.Measure.LOST;

import dev.ackord.lab.App;
import dev.ackord.lab.Member;
import dev.ackord.lab.Program;
import dev.ackord.lab.Role;
import dev.ackord.lab.Run;
import dev.ackord.lab.Scenario;
import dev.ackord.lab.Setup;
import dev.ackord.lab.Topic;
import dev.ackord.listen.AckMode;
import dev.ackord.listen.Ordering;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

final class WorkerCommitOrder extends Scenario {
    private static final int WORKERS = 4;

    WorkerCommitOrder() {
        super(
                "worker-commit-order",
                "Workers that commit as they finish skip an unfinished record.",
                "commit only up to the first record that is not done");
    }

    @Override
    public List<Setup> setups() {
        return List.of(
                Setup.risky("commit the latest finished", WorkerCommitOrder::risky)
                        .expect(1, LOST),
                Setup.safe("Ackord: ordering by key, inbox", WorkerCommitOrder::safe));
    }

    private static void risky(Run run) {
        Member first = finishAllButOne(run, WorkerCommitOrder::commitLatestFinished);
        first.await("to commit", () -> run.group().lag() == 0);
        first.kill("while record 3 is still running");
        run.group().drainWith(Programs::commitAfterEachPoll);
    }

    private static void safe(Run run) {
        finishAllButOne(run, WorkerCommitOrder::ackordWorkers).kill("while record 3 is still running");
        run.group().drainWith(WorkerCommitOrder::ackordWorkers);
    }

    private static Member finishAllButOne(Run run, Program program) {
        Topic topic = run.createTopic(1);
        run.sender().send(100, index -> "order-" + index);
        topic.awaitReplicated(100);

        Member member = run.group().spawn(Role.of(program).pausingBefore(3));
        member.awaitPause();
        member.await("to finish the other records", () -> run.group().effects() == 99);
        return member;
    }

    private static void commitLatestFinished(App app) {
        ExecutorService workers = Executors.newFixedThreadPool(WORKERS);
        Map<TopicPartition, OffsetAndMetadata> finished = new ConcurrentHashMap<>();
        try (var consumer = app.consumer()) {
            while (app.isRunning()) {
                app.poll(consumer)
                        .forEach(record -> workers.execute(() -> {
                            app.handle(record);
                            finished.merge(
                                    new TopicPartition(record.topic(), record.partition()),
                                    new OffsetAndMetadata(record.offset() + 1),
                                    (one, other) -> one.offset() > other.offset() ? one : other);
                        }));
                consumer.commitSync(Map.copyOf(finished));
            }
        } finally {
            workers.shutdown();
        }
    }

    private static void ackordWorkers(App app) throws InterruptedException {
        app.serve(app.listener()
                .ordering(Ordering.KEY)
                .concurrency(WORKERS)
                .ackMode(AckMode.RECORD)
                .start(app.inbox()));
    }
}
