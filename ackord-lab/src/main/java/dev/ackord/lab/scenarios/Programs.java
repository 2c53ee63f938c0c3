package dev.ackord.lab.scenarios;

import dev.ackord.lab.App;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.common.errors.RebalanceInProgressException;

/** The consumers that several stories use. */
final class Programs {
    private Programs() {}

    /** The usual at-least-once loop. It ends if the group has given its partitions to another member. */
    static void commitAfterEachPoll(App app) {
        try (var consumer = app.consumer()) {
            while (app.isRunning()) {
                var records = app.poll(consumer);
                for (var record : records) {
                    app.handle(record);
                }
                if (!records.isEmpty()) {
                    consumer.commitSync();
                }
            }
        } catch (CommitFailedException | RebalanceInProgressException e) {
            app.say("cannot commit, because the group went on without it.");
        }
    }

    static void ackord(App app) throws InterruptedException {
        app.serve(app.listener().start(app::handle));
    }

    static void ackordWithInbox(App app) throws InterruptedException {
        app.serve(app.listener().start(app.inbox()));
    }
}
