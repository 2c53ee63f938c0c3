package dev.ackord.simulation;

import static dev.ackord.simulation.Simulation.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.internal.schedule.Failure;
import dev.ackord.internal.schedule.Rules;
import dev.ackord.internal.schedule.Slice;
import dev.ackord.internal.schedule.Task;
import dev.ackord.listen.FailureKind;
import dev.ackord.listen.SliceHandler.Form;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Works through one slice in small steps, between which anything may happen: claim a call, then end it. */
final class SimulatedWorker {
    final Slice slice;

    private final Simulation world;
    private final Member member;
    private final Rules rules;
    private int succeeded;
    private List<Task> call = List.of();

    SimulatedWorker(Simulation world, Member member, Slice slice) {
        this.world = world;
        this.member = member;
        this.rules = world.setup.rules();
        this.slice = slice;
    }

    /** Returns whether the slice is over. */
    boolean step() {
        if (!call.isEmpty()) {
            return endCall();
        }
        int size = slice.tasks().size();
        int end = slice.isRouting() || rules.form() == Form.RECORD ? succeeded + 1 : size;
        if (succeeded == size || !slice.claim(succeeded, end)) {
            return finish(null, 0);
        }
        call = slice.tasks().subList(succeeded, end);
        if (call.get(0).isCondemned() && !slice.isRouting()) {
            return finish(FailureKind.INVALID, 1);
        }
        if (!slice.isRouting()) {
            call.forEach(this::checkStart);
        }
        return false;
    }

    private void checkStart(Task task) {
        Event event = world.eventOf(task);
        require(!task.isStale(), "%s started after its assignment ended", event);
        for (SimulatedWorker other : member.workers) {
            require(other == this || !other.runsKeyOf(event), "the key of %s runs twice at once", event);
        }
        if (event.deliveries++ == 0 && !rules.atMostOnce()) {
            for (Event earlier : world.broker.before(event)) {
                boolean inThisCall = call.stream().anyMatch(neighbour -> world.eventOf(neighbour) == earlier);
                require(earlier.passed || inThisCall || !world.setup.ordered(earlier, event), "%s overtook", event);
            }
        }
        require(!rules.atMostOnce() || event.deliveries == 1, "%s was delivered twice", event);
    }

    private boolean runsKeyOf(Event event) {
        return !slice.isRouting() && call.stream().anyMatch(task -> world.setup.ordered(world.eventOf(task), event));
    }

    private boolean endCall() {
        if (slice.isRouting()) {
            String key = world.eventOf(call.get(0)).key;
            call.get(0).setOrderingKey(key == null ? null : key.getBytes(UTF_8));
            succeeded++;
            call = List.of();
            return false;
        }
        if (world.databaseDown || call.stream().anyMatch(task -> world.eventOf(task).outagesLeft-- > 0)) {
            return finish(FailureKind.OUTAGE, call.size());
        }
        if (rules.ackMode().isManual() && world.random.nextInt(20) == 0) {
            member.schedule.dispatcher().cut(slice, member.now());
            call.forEach(task ->
                    member.schedule.settlement().nack(task, member.now() + 1 + world.random.nextInt(50_000_000)));
            succeeded += call.size();
            call = List.of();
            return false;
        }
        for (int i = 0; i < call.size(); i++) {
            Task task = call.get(i);
            Event event = world.eventOf(task);
            if (event.poison || event.failuresLeft-- > 0) {
                return finish(FailureKind.RETRY, rules.atMostOnce() ? call.size() - i : 1);
            }
            event.passed = true;
            task.setOutputs(List.of(new ProducerRecord<>("out", new byte[3])));
            member.onHandled(task);
            succeeded++;
        }
        call = List.of();
        return false;
    }

    private boolean finish(FailureKind kind, int suspects) {
        Failure failure = kind == null
                ? null
                : new Failure(kind, Failure.Stage.HANDLER, new Exception("simulated"), suspects, "");
        member.schedule.dispatcher().finish(slice, succeeded, failure, member.now());
        return true;
    }
}
