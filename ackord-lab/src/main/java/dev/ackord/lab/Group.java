package dev.ackord.lab;

import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Wait;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** A run's consumer group. Its members are called A, B and so on. */
public final class Group {
    static final String DEAD_LETTER_SUFFIX = "-dlt";
    private static final long WATCH_MILLIS = 100;

    private final Run run;
    private final KafkaCluster cluster;
    private final String jdbcUrl;
    private final List<Member> members = new ArrayList<>();
    private final Object looking = new Object();
    private volatile String name = KafkaCluster.uniqueName("billing");
    private int handlers;
    private int mostHandlers;

    @SuppressWarnings("FutureReturnValueIgnored") // The watch ends with its executor.
    Group(Run run, String jdbcUrl) {
        this.run = run;
        this.cluster = run.cluster();
        this.jdbcUrl = jdbcUrl;
        var watcher = Executors.newSingleThreadScheduledExecutor();
        watcher.scheduleWithFixedDelay(this::lookNow, 0, WATCH_MILLIS, TimeUnit.MILLISECONDS);
        run.atEnd(watcher::shutdownNow);
    }

    /** Starts a member in a thread. */
    public Member start(Role role) {
        return join(role, false);
    }

    /** Starts a member in a process of its own, which can be killed or frozen. */
    public Member spawn(Role role) {
        return join(role, true);
    }

    /** Runs a new member until it has nothing left to read. */
    public void drainWith(Program program) {
        start(Role.of(program)).drain();
    }

    /** Sends the next record from a process of its own, and returns that process without waiting. */
    public Member spawnProducer() {
        String id = run.recorder().nextId();
        boolean useAckord = run.setup().usesAckord();
        run.recorder().sending(id, Sender.ONE_ORDER);
        run.say("A producer in a process of its own sends record " + id + ".");
        return new Member(run, this, "The producer", script(Role.of(app -> app.send(useAckord, id))), true);
    }

    /** From now on members use another {@code group.id}. Returns the offsets of the old one. */
    public Map<TopicPartition, OffsetAndMetadata> rename() {
        Map<TopicPartition, OffsetAndMetadata> old = offsets();
        lookNow();
        name = KafkaCluster.uniqueName("invoicing");
        run.tell(Event.Kind.FAULT, "The service is deployed under a new group.id.");
        return old;
    }

    public void setOffsets(Map<TopicPartition, OffsetAndMetadata> offsets) {
        Wait.forResult(
                "the new offsets",
                cluster.admin().alterConsumerGroupOffsets(name, offsets).all());
        run.say("The old group's offsets are copied to the new one before it starts.");
    }

    /** How many records lie beyond the committed offsets. */
    public long lag() {
        long end = cluster.endOffsets(run.topicName()).values().stream()
                .mapToLong(Long::longValue)
                .sum();
        return end - committed(offsets());
    }

    /** Effects so far, repeats included. */
    public int effects() {
        return run.recorder().ledger().arrivals()
                + AppliedTable.read(jdbcUrl, run.topicName()).size();
    }

    public synchronized int mostHandlersAtOnce() {
        return mostHandlers;
    }

    /** How many partitions each member has, as the group's coordinator tells it. */
    public List<Integer> partitionsPerMember() {
        return describeMembers().stream()
                .map(member -> member.assignment().topicPartitions().size())
                .toList();
    }

    /** Whether this many members have joined, and hold this many partitions between them. */
    public boolean isSettled(int consumers, int partitions) {
        if (members.stream().noneMatch(Member::wasAssigned)) {
            return false;
        }
        List<Integer> shares = partitionsPerMember();
        return shares.size() == consumers
                && shares.stream().filter(share -> share > 0).count() == Math.min(consumers, partitions)
                && shares.stream().mapToInt(Integer::intValue).sum() == partitions;
    }

    /** For a story that ends before the group has read everything: what it has yet to read is not lost. */
    public void leaveUnread() {
        Map<TopicPartition, OffsetAndMetadata> offsets = offsets();
        for (ConsumerRecord<String, String> record : cluster.read(run.topicName())) {
            OffsetAndMetadata next = offsets.get(new TopicPartition(record.topic(), record.partition()));
            if (next == null || record.offset() >= next.offset()) {
                run.recorder().ledger().waiting(record.value());
            }
        }
    }

    /** Stops the members, and adds the effects that are read back: rows behind the inbox, and dead letters. */
    void finish() {
        members.forEach(Member::stop);
        lookNow();
        Recorder recorder = run.recorder();
        AppliedTable.read(jdbcUrl, run.topicName()).forEach(row -> recorder.delivered(row.id(), row.epochMillis()));
        String deadLetters = run.topicName() + DEAD_LETTER_SUFFIX;
        if (!cluster.partitions(deadLetters).isEmpty()) {
            for (ConsumerRecord<String, String> record : cluster.read(deadLetters)) {
                recorder.ledger().arrived(record.value());
                run.say("Record " + record.value() + " is in the dead-letter topic.");
            }
        }
    }

    void removeMembers() {
        if (!members.isEmpty() && !describeMembers().isEmpty()) {
            var everyMember = new RemoveMembersFromConsumerGroupOptions();
            Wait.forResult(
                    "an empty group",
                    cluster.admin()
                            .removeMembersFromConsumerGroup(name, everyMember)
                            .all());
        }
    }

    synchronized void countHandlers(int change) {
        handlers += change;
        mostHandlers = Math.max(mostHandlers, handlers);
    }

    void lookNow() {
        synchronized (looking) {
            Map<TopicPartition, OffsetAndMetadata> offsets = offsets();
            if (!offsets.isEmpty()) {
                run.recorder().addIfChanged(Event.Kind.COMMIT, String.valueOf(committed(offsets)));
            }
        }
    }

    private Member join(Role role, boolean inOwnProcess) {
        String called = "Consumer " + (char) ('A' + members.size());
        run.say(called + " starts.");
        var member = new Member(run, this, called, script(role), inOwnProcess);
        members.add(member);
        return member;
    }

    private Script script(Role role) {
        return new Script(
                role,
                cluster.bootstrapServers(),
                run.topicName(),
                name,
                jdbcUrl,
                new HashMap<>(run.setup().settings()));
    }

    private Collection<MemberDescription> describeMembers() {
        var groups = Wait.forResult(
                "the group's members",
                cluster.admin().describeConsumerGroups(List.of(name)).all());
        return groups.values().iterator().next().members();
    }

    private Map<TopicPartition, OffsetAndMetadata> offsets() {
        return Wait.forResult(
                "the group's offsets",
                cluster.admin().listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata());
    }

    private static long committed(Map<TopicPartition, OffsetAndMetadata> offsets) {
        return offsets.values().stream().mapToLong(OffsetAndMetadata::offset).sum();
    }
}
