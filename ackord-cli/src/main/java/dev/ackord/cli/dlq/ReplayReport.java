package dev.ackord.cli.dlq;

import dev.ackord.cli.common.Text;
import java.io.PrintWriter;
import java.util.List;

/**
 * The plan of a replay, and what came of it.
 *
 * @param historyTopic where replays note how far they got
 * @param planned letters to send
 * @param alreadyReplayed matching letters that an earlier replay has sent
 * @param capped matching letters whose record has been replayed too often
 * @param notDeadLetters records whose headers do not say where they came from
 */
record ReplayReport(
        String topic,
        String historyTopic,
        boolean executed,
        long planned,
        long replayed,
        long alreadyReplayed,
        long capped,
        long notDeadLetters,
        List<Target> targets,
        List<String> warnings,
        List<String> refusals) {

    /**
     * @param groups those that failed on the letters, for which they are meant
     * @param otherGroups those that will see letters that are not meant for them
     */
    record Target(String topic, long letters, List<String> groups, List<String> otherGroups) {}

    ReplayReport executed(long sent) {
        return new ReplayReport(
                topic,
                historyTopic,
                true,
                planned,
                sent,
                alreadyReplayed,
                capped,
                notDeadLetters,
                targets,
                warnings,
                refusals);
    }

    void print(PrintWriter out) {
        out.println(
                executed
                        ? "Replayed " + Text.count(replayed, "dead letter") + " from " + topic + "."
                        : "Plan: replay " + Text.count(planned, "dead letter") + " from " + topic + ".");
        for (Target target : targets) {
            String meantFor = target.groups().isEmpty() ? "" : ", for " + String.join(", ", target.groups());
            out.println(Text.safe("  " + Text.number(target.letters()) + " to " + target.topic() + meantFor));
            if (!target.otherGroups().isEmpty()) {
                out.println(Text.safe(
                        "  These groups will see them again too: " + String.join(", ", target.otherGroups())));
            }
        }
        if (planned > 0) {
            out.println("Progress is kept in the topic " + historyTopic + ".");
        }
        leftOut(out, alreadyReplayed, "that an earlier replay has sent.");
        leftOut(out, capped, "that have been replayed too often. See --max-replays.");
        leftOut(out, notDeadLetters, "without dead-letter headers.");
        warnings.forEach(warning -> out.println(Text.safe(warning)));
        refusals.forEach(refusal -> out.println("Refused: " + Text.safe(refusal)));
        if (!executed) {
            out.println("Nothing was sent." + (refusals.isEmpty() && planned > 0 ? " Add --execute to do it." : ""));
        }
    }

    private static void leftOut(PrintWriter out, long count, String why) {
        if (count > 0) {
            out.println("Left out: " + Text.number(count) + " " + why);
        }
    }
}
