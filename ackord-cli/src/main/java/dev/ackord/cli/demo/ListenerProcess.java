package dev.ackord.cli.demo;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.Json;
import dev.ackord.testkit.ChildJvm;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The parent's side of a {@link ListenerMain}. */
final class ListenerProcess implements AutoCloseable {
    private static final int LAST_WORDS = 15;

    private final String member;
    private final ChildJvm child;
    private final AtomicLong duplicatesSkipped = new AtomicLong();
    private volatile boolean ready;
    private volatile boolean trapped;
    private volatile boolean killed;

    ListenerProcess(String member, ListenerJob job) {
        this.member = member;
        this.child = ChildJvm.of(ListenerMain.class)
                .name(member)
                .jvmOptions("-Xms128m", "-Xmx512m", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn")
                .arguments(member)
                .onLine(this::hear)
                .start();
        child.send(Json.writeLine(job));
    }

    private void hear(String line) {
        if (line.startsWith(ListenerMain.SKIPPED)) {
            duplicatesSkipped.accumulateAndGet(
                    Long.parseLong(line.substring(ListenerMain.SKIPPED.length())), Math::max);
        } else if (line.equals(ListenerMain.READY)) {
            ready = true;
        } else if (line.equals(ListenerMain.TRAPPED)) {
            trapped = true;
        }
    }

    String member() {
        return member;
    }

    boolean isReady() {
        return ready;
    }

    boolean awaitsKill() {
        return trapped && !killed;
    }

    long duplicatesSkipped() {
        return duplicatesSkipped.get();
    }

    void requireAliveUnlessKilled() {
        if (!child.isAlive() && !killed) {
            throw CliException.unreachable(
                    member + " stopped with status " + child.awaitExit() + ":\n" + lastWords(), null);
        }
    }

    /** The end of its log, without stack frames. */
    String lastWords() {
        List<String> lines = child.errorLines().stream()
                .filter(line -> !line.startsWith("\t"))
                .toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - LAST_WORDS), lines.size()));
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        killed = true;
        child.kill();
    }
}
