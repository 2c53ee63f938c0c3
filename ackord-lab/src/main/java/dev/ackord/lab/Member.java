package dev.ackord.lab;

import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.TestkitException;
import dev.ackord.testkit.Wait;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The story's hold on a running {@link App}, which is a thread or, if it is to be killed or frozen, a process. */
public final class Member {
    private final Run run;
    private final Group group;
    private final String name;
    private final Map<Signal, String> heard = new ConcurrentHashMap<>();
    private final AtomicInteger remarks = new AtomicInteger();
    private final Consumer<App.Order> orders;
    private final @Nullable ChildJvm process;

    Member(Run run, Group group, String name, Script script, boolean inOwnProcess) {
        this.run = run;
        this.group = group;
        this.name = name;
        if (inOwnProcess) {
            ChildJvm child = ChildJvm.of(AppMain.class)
                    .name(name)
                    .jvmOptions("-Xmx128m")
                    .onLine(this::hearLine)
                    .start();
            run.atEnd(child::kill);
            child.send(script.encode());
            process = child;
            orders = order -> child.send(order.name());
        } else {
            var app = new App(script, this::hear);
            run.atEnd(() -> app.obey(App.Order.STOP));
            app.start();
            process = null;
            orders = app::obey;
        }
    }

    /** Waits until the handler has reached its role's pause. */
    public void awaitPause() {
        await("to reach its pause", () -> has(Signal.PAUSED) || foundNothing());
        run.require(has(Signal.PAUSED), name + " never got the record at which it was to be caught");
    }

    public void awaitAssignment() {
        await("to be given a partition", () -> has(Signal.ASSIGNED));
    }

    public void awaitCaughtUp() {
        await("to catch up", () -> has(Signal.CAUGHT_UP));
    }

    /** How often the program has said something. */
    public int remarks() {
        return remarks.get();
    }

    public void awaitWork() {
        await("to begin its work", () -> has(Signal.BEGAN) || foundNothing());
        run.require(has(Signal.BEGAN), name + " never got a record");
    }

    public void resume() {
        orders.accept(App.Order.RESUME);
    }

    /** Kills the process, and spares the story the wait for its session to time out. */
    public void kill(String when) {
        group.lookNow();
        run.tell(Event.Kind.FAULT, name + " is killed " + when + ".");
        process().kill();
        heard.put(Signal.ENDED, "");
        group.removeMembers();
    }

    public void freeze() {
        run.tell(Event.Kind.FAULT, name + " freezes, heartbeats and all.");
        process().freeze();
    }

    public void thaw() {
        run.say(name + " thaws, and goes on with the records that it holds.");
        process().thaw();
    }

    /** Stops the program cleanly, and waits until it has ended. */
    public void stop() {
        if (!hasEnded()) {
            orders.accept(App.Order.STOP);
        }
        await("to stop", this::hasEnded);
    }

    /** Waits until the program has nothing left to read, or has ended by itself, and stops it. */
    void drain() {
        await("to catch up", () -> hasEnded() || has(Signal.CAUGHT_UP) || (wasAssigned() && group.lag() == 0));
        stop();
    }

    /** Fails at once if the program has failed, or ends before the condition holds. */
    public void await(String what, BooleanSupplier condition) {
        Wait.until(name + " " + what, () -> {
            boolean ended = hasEnded() || (process != null && !process.isAlive());
            if (has(Signal.FAILED)) {
                throw new TestkitException(name + " failed: " + heard.get(Signal.FAILED));
            }
            boolean holds = condition.getAsBoolean();
            run.require(holds || !ended, name + " ended, and was " + what);
            return holds;
        });
    }

    boolean wasAssigned() {
        return has(Signal.ASSIGNED);
    }

    private boolean foundNothing() {
        return has(Signal.CAUGHT_UP) && !has(Signal.RECEIVED);
    }

    private boolean hasEnded() {
        return has(Signal.ENDED);
    }

    private boolean has(Signal signal) {
        return heard.containsKey(signal);
    }

    private ChildJvm process() {
        return Objects.requireNonNull(process, "Only a member in a process of its own can be killed or frozen");
    }

    private void hearLine(String line) {
        if (line.startsWith(AppMain.SIGNAL)) {
            String[] words = line.split(" ", 3);
            hear(Signal.valueOf(words[1]), words[2]);
        }
    }

    private void hear(Signal signal, String detail) {
        switch (signal) {
            case BEGAN -> group.countHandlers(1);
            case FINISHED -> group.countHandlers(-1);
            case HANDLED -> run.recorder().delivered(detail, System.currentTimeMillis());
            case SAID -> {
                run.say(name + " " + detail);
                remarks.incrementAndGet();
            }
            default -> {}
        }
        heard.put(signal, detail);
    }
}
