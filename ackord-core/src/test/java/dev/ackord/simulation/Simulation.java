package dev.ackord.simulation;

import dev.ackord.internal.schedule.Schedule;
import dev.ackord.internal.schedule.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;

/** Two members of a group under faults, and then in peace. The seed alone decides every step. */
final class Simulation {
    private static final int STEPS_WITH_FAULTS = 700;
    private static final int STEPS_TO_FINISH = 100_000;

    final Random random;
    final Setup setup;
    final Broker broker;
    long now;
    boolean databaseDown;

    private final Member[] members = new Member[2];
    private boolean faulty = true;

    Simulation(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        setup = Setup.random(random);
        broker = new Broker(setup, random);
        members[0] = new Member(this);
        members[1] = new Member(this);
    }

    static void require(boolean condition, String message, Object detail) {
        if (!condition) {
            throw new AssertionError(message.formatted(detail));
        }
    }

    Event eventOf(Task task) {
        return broker.logs.get(task.record().partition()).get(task.record().offset());
    }

    boolean fault(int oneIn) {
        return faulty && random.nextInt(oneIn) == 0;
    }

    void run() {
        for (int step = 0; step < STEPS_WITH_FAULTS; step++) {
            injectFault();
            step();
        }
        faulty = false;
        databaseDown = false;
        for (Member member : members) {
            member.schedule.dispatcher().setPaused(false, member.now());
        }
        boolean busy = true;
        for (int step = 0; busy; step++) {
            require(step < STEPS_TO_FINISH, "no end after %s steps without a fault", step);
            busy = step();
        }
        require(broker.hasNoLag(), "nothing is left to do or to wait for, but the group lags%s", "");
        for (Member member : members) {
            require(member.schedule.isEmpty(), "the buffer leaks: %s", member.schedule.stats(0, 0, 0, 0));
        }
        broker.logs.stream().flatMap(log -> log.values().stream()).forEach(event -> {
            require(event.done || setup.rules().atMostOnce(), "%s is lost", event);
            require(!event.poison || event.deadLettered || setup.rules().atMostOnce(), "%s is no dead letter", event);
        });
    }

    private void injectFault() {
        int index = random.nextInt(members.length);
        Member member = members[index];
        int partition = random.nextInt(setup.partitions());
        boolean mayRebalance = member.positions.containsKey(partition) && !member.isCommitting();
        if (fault(200)) {
            members[index] = new Member(this);
        } else if (mayRebalance && fault(40)) {
            member.revoke(partition);
        } else if (mayRebalance && fault(60)) {
            member.lose(partition);
        } else if (fault(databaseDown ? 40 : 300)) {
            databaseDown = !databaseDown;
        } else if (fault(member.schedule.dispatcher().isPaused() ? 10 : 200)) {
            member.schedule.dispatcher().setPaused(!member.schedule.dispatcher().isPaused(), member.now());
        }
    }

    /** With nothing to do, time jumps to the deadline that the schedule names; so one that it forgets is a stall. */
    private boolean step() {
        now += random.nextInt(20) == 0 ? random.nextInt(30_000_000) : random.nextInt(50_000);
        List<BooleanSupplier> actions = new ArrayList<>();
        for (Member member : members) {
            member.schedule.tick(member.now());
            actions.addAll(List.of(
                    member::poll,
                    member::startSlice,
                    member::work,
                    member::work,
                    member::answerLate,
                    member::writeDeadLetter,
                    member::sendAhead,
                    member::handOver,
                    () -> assignFreePartition(member)));
        }
        Collections.shuffle(actions, random);
        // Commits come last at times, to let them lag.
        boolean lagging = now / 100_000_000 % 2 == 0;
        for (Member member : members) {
            actions.add(lagging ? actions.size() : random.nextInt(actions.size()), member::beginOrEndCommit);
        }
        boolean acted = actions.stream().anyMatch(BooleanSupplier::getAsBoolean);
        long wait = Schedule.NEVER;
        for (Member member : members) {
            member.check();
            long deadline = member.schedule.nextDeadline(member.now());
            wait = deadline == Schedule.NEVER ? wait : Math.min(wait, Math.max(0, deadline - member.now()));
        }
        if (!acted && wait != Schedule.NEVER) {
            now += wait;
        }
        return acted || wait != Schedule.NEVER;
    }

    private boolean assignFreePartition(Member member) {
        for (int partition = 0; partition < setup.partitions() && !member.isCommitting(); partition++) {
            if (!members[0].positions.containsKey(partition) && !members[1].positions.containsKey(partition)) {
                member.assign(partition);
                return true;
            }
        }
        return false;
    }
}
