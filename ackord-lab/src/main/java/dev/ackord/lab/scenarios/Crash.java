package dev.ackord.lab.scenarios;

import dev.ackord.lab.Member;
import dev.ackord.lab.Program;
import dev.ackord.lab.Role;
import dev.ackord.lab.Run;
import dev.ackord.lab.Topic;

/** The story that several scenarios share: a consumer is killed in the middle of its work, and another takes over. */
final class Crash {
    private Crash() {}

    /** Sends 100 records, and returns a consumer that has done the work of some and has not yet returned from the last. */
    static Member catchAfter(Run run, int handled, Role role) {
        Topic topic = run.createTopic(1);
        run.sender().send(100);
        topic.awaitReplicated(100);

        Member first = run.group().spawn(role.pausingAfter(handled));
        first.awaitPause();
        return first;
    }

    static void after(Run run, int handled, Program program) {
        catchAfter(run, handled, Role.of(program)).kill("after " + handled + " of 100 records");
        run.group().drainWith(program);
    }
}
