package dev.ackord.benchmarks.contenders;

import dev.ackord.Ackord;
import dev.ackord.benchmarks.jobs.Contender;
import dev.ackord.benchmarks.jobs.Pass;
import dev.ackord.listen.Listener;
import dev.ackord.testkit.Wait;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.GroupState;

/** Members of one group that share nothing but a JVM. They stay paused until each has its partitions. */
public record AckordInstances(AckordListener each, int count) implements Contender {
    @Override
    public AutoCloseable start(Pass pass) {
        List<Ackord> instances = new ArrayList<>();
        List<Listener> listeners = new ArrayList<>();
        for (int started = 0; started < count; started++) {
            Ackord ackord = Ackord.connect(pass.connection());
            Listener listener = each.builder(ackord, pass)
                    .setting("heartbeat.interval.ms", 50)
                    .start(record -> pass.handle(record.value()));
            listener.pause();
            instances.add(ackord);
            listeners.add(listener);
        }
        Wait.until("the group to balance", () -> isBalanced(pass));
        listeners.forEach(Listener::resume);
        return () -> {
            listeners.forEach(Listener::pause);
            instances.forEach(Ackord::close);
        };
    }

    private boolean isBalanced(Pass pass) {
        var groups = pass.stage().admin().describeConsumerGroups(List.of(pass.group()));
        return Wait.forResult("the group", groups.all()).values().stream()
                        .filter(group -> group.groupState() == GroupState.STABLE)
                        .flatMap(group -> group.members().stream())
                        .filter(member -> member.assignment().topicPartitions().size() == pass.partitions() / count)
                        .count()
                == count;
    }
}
