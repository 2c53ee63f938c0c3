package dev.ackord.listen;

import static ch.qos.logback.classic.Level.WARN;
import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static dev.ackord.support.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ackord.AckordException;
import dev.ackord.support.Waiting;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class RebalanceTest extends Scene {
    private final Overlaps overlaps = new Overlaps(ConsumerRecord::key);

    private ListenerBuilder<String, String> member(Protocol protocol) {
        return protocol.on(listener()).ordering(Ordering.KEY).concurrency(4);
    }

    private RecordHandler<String, String> taking(long millis) {
        return overlaps.around(record -> {
            Thread.sleep(millis);
            note(record);
        });
    }

    @ParameterizedTest
    @ProtocolSource
    void aMemberThatJoinsAndLeavesCleanlyRepeatsNothing(Protocol protocol) {
        createTopic(4);
        sendEvents(100, 20, 4);
        var builder = member(protocol).ackMode(AckMode.TIME).ackTime(Duration.ofMinutes(1));
        Listener first = builder.start(taking(50));
        await().until(() -> !handled.isEmpty());

        try (Listener second = builder.start(taking(50))) {
            await().until(() -> {
                keepBacklogAbove(100, 20, 4);
                return second.stats().handled() >= 10;
            });
        }

        eventually(() -> assertThat(ledger.verdict().lost()).isZero());
        first.close();
        awaitAllCommitted();
        ledger.verdict().assertClean();
        assertThat(overlaps.found).isEmpty();
    }

    private void keepBacklogAbove(int records, int keys, int partitions) {
        if (ledger.verdict().lost() < records) {
            sendEvents(records / 2, keys, partitions);
        }
    }

    @ParameterizedTest
    @ProtocolSource
    @Tag("slow")
    void fiveMembersThatJoinAndLeaveForAMinuteRepeatNothing(Protocol protocol) throws Exception {
        createTopic(12);
        var builder = member(protocol);
        Deque<Listener> members = new ArrayDeque<>();
        Random random = new Random(protocol.name().hashCode());
        int departures = 0;

        long end = System.nanoTime() + Duration.ofMinutes(1).toNanos();
        while (System.nanoTime() - end < 0) {
            keepBacklogAbove(2_000, 120, 12);
            if (members.size() == 5 || (members.size() > 1 && random.nextInt(3) == 0)) {
                Listener leaving = random.nextBoolean() ? members.removeFirst() : members.removeLast();
                leaving.close();
                leaving.awaitTermination();
                departures++;
            } else {
                members.add(builder.start(taking(10)));
            }
            // Short gaps make one rebalance begin inside another.
            Thread.sleep(random.nextInt(1_500));
        }

        awaitAllCommitted();
        ledger.verdict().assertClean();
        assertThat(overlaps.found).isEmpty();
        assertThat(departures).isPositive();
    }

    @ParameterizedTest
    @ProtocolSource
    void aRunThatOutlivesItsAssignmentCountsForNothingAndHoldsItsKey(Protocol protocol) throws Exception {
        createTopic(2);
        send(List.of(record(0, "a", "a1"), record(0, "a", "a2"), record(1, "b", "b1"), record(1, "b", "b2")));
        Gate oldRuns = gate();
        Gate newRuns = gate();
        Listener first = member(protocol).drainTimeout(Duration.ofMillis(200)).start(overlaps.around(record -> {
            if (record.offset() == 0) {
                (call(record) == 1 ? oldRuns : newRuns).passIgnoringInterrupts();
            }
            note(record);
        }));
        await().until(() -> allCalls() == 2);

        TopicPartition moved;
        try (Listener second = member(protocol).retryForever().start(record -> {
            throw new IllegalStateException("This member finishes nothing.");
        })) {
            awaitAssigned(second, 1);
            moved = second.assignment().iterator().next();
        }
        awaitAssigned(first, 2);
        throughout(A_WHILE, () -> assertThat(allCalls()).isEqualTo(2));
        oldRuns.open();

        newRuns.awaitReached();
        throughout(
                A_WHILE,
                () -> assertThat(cluster.committedOffset(group, topic, moved.partition()))
                        .isLessThanOrEqualTo(0));
        newRuns.open();
        awaitAllCommitted();
        assertThat(handled).containsSubsequence("a1", "a2").containsSubsequence("b1", "b2");
        assertThat(overlaps.found).isEmpty();
    }

    @ParameterizedTest
    @ProtocolSource({Protocol.COOPERATIVE, Protocol.CONSUMER})
    void aPollThatLosesOneOfItsPartitionsIsCommittedWhenTheRestIsDone(Protocol protocol) {
        createTopic(2);
        send(List.of(record(0, "a", "a"), record(1, "b", "b")));
        AtomicBoolean failing = new AtomicBoolean(true);
        member(protocol).retryForever().start(record -> {
            if (call(record) > 0 && failing.get()) {
                throw new IllegalStateException("not yet");
            }
        });
        await().until(() -> calls("a") > 0 && calls("b") > 0);

        awaitAssigned(member(protocol).start(this::note), 1);
        failing.set(false);

        awaitAllCommitted();
    }

    @ParameterizedTest
    @ProtocolSource
    void aSpareMemberIsHealthyAndTakesOver(Protocol protocol) throws Exception {
        createTopic(1);
        List<Listener> members = Stream.generate(() -> member(protocol).start(this::note))
                .limit(3)
                .toList();
        eventually(() -> assertThat(members).allMatch(member -> member.health().state() == Health.State.RUNNING));

        for (int round = 0; round < 3; round++) {
            sendEvents(10, 2, 1);
            awaitAllCommitted();
            await().until(() ->
                    members.stream().anyMatch(member -> !member.assignment().isEmpty()));
            members.stream()
                    .filter(member -> !member.assignment().isEmpty())
                    .findFirst()
                    .ifPresent(Listener::close);
        }

        ledger.verdict().assertClean();
    }

    @ParameterizedTest
    @ProtocolSource({Protocol.COOPERATIVE, Protocol.CONSUMER})
    void aStaticMemberRestartsIntoItsOwnPartitions(Protocol protocol) {
        createTopic(2);
        Listener staying =
                member(protocol).setting("group.instance.id", "stays").start(this::note);
        var restarting = member(protocol).setting("group.instance.id", "restarts");
        Set<TopicPartition> own;
        try (Listener before = restarting.start(this::note)) {
            await().until(() ->
                    before.assignment().size() == 1 && staying.assignment().size() == 1);
            own = before.assignment();
            sendEvents(20, 4, 2);
            awaitAllCommitted();
        }
        sendEvents(20, 4, 2);
        throughout(A_WHILE, () -> assertThat(staying.assignment()).hasSize(1));

        Listener after = restarting.start(this::note);

        awaitAllCommitted();
        assertThat(after.assignment()).isEqualTo(own);
        ledger.verdict().assertClean();
    }

    @Test
    void aFencedStaticMemberStopsAndSaysWhy() {
        createTopic(1);
        var twin = member(Protocol.EAGER).setting("group.instance.id", "twin");
        Listener first = twin.start(this::note);
        awaitAssigned(first, 1);

        twin.start(this::note);

        assertThatThrownBy(() -> first.awaitTermination(Waiting.LIMIT))
                .isInstanceOf(AckordException.class)
                .hasMessageContaining("group.instance.id");
        assertThat(first.health().state()).isEqualTo(Health.State.FAILED);
        sendEvents(5, 1, 1);
        awaitCommitted(5);
    }

    @ParameterizedTest
    @ProtocolSource
    void aMemberWhosePartitionsAreLostSaysSoRejoinsAndLosesNothing(Protocol protocol) throws Exception {
        createTopic(2);
        sendEvents(40, 4, 2);
        Gate gate = gate();
        Listener listener = member(protocol).start(overlaps.around(record -> {
            if (record.value().equals("event-8")) {
                gate.passIgnoringInterrupts();
            }
            note(record);
        }));
        gate.awaitReached();

        cluster.admin()
                .removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
                .all()
                .get();
        sendEvents(40, 4, 2);
        eventually(() -> assertThat(logs.about(WARN, group)).anyMatch(line -> line.contains("without a hand-over")));
        gate.open();

        awaitAllCommitted();
        assertThat(ledger.verdict().lostIds()).isEmpty();
        assertThat(ledger.verdict().reorderedIds()).isEmpty();
        assertThat(overlaps.found).isEmpty();
        eventually(() -> assertThat(listener.health().state()).isEqualTo(Health.State.RUNNING));
    }

    private List<String> memberIds() throws Exception {
        return cluster.admin().describeConsumerGroups(List.of(group)).all().get().get(group).members().stream()
                .map(member -> member.consumerId())
                .toList();
    }

    @ParameterizedTest
    @ProtocolSource({Protocol.EAGER, Protocol.CONSUMER})
    void handlersAndBackOffsLongerThanThePollIntervalEvictNobody(Protocol protocol) throws Exception {
        createTopic(1);
        send("slow");
        AtomicInteger evictions = new AtomicInteger();

        Listener listener = member(protocol)
                .setting("max.poll.interval.ms", 3_000)
                .backOff(Duration.ofSeconds(2), Duration.ofSeconds(2))
                .start(record -> {
                    call(record);
                    Thread.sleep(2_000);
                    throw new IllegalStateException("always");
                });
        await().until(() -> allCalls() > 0);
        List<String> before = memberIds();
        await().until(() -> {
            evictions.addAndGet(listener.assignment().isEmpty() ? 1 : 0);
            return committed() == 1;
        });

        assertThat(memberIds()).isEqualTo(before);
        assertThat(evictions).hasValue(0);
        assertThat(calls("slow")).isEqualTo(3);
        assertThat(deadLetters()).containsExactly("slow");
    }

    @ParameterizedTest
    @ProtocolSource({Protocol.EAGER, Protocol.CONSUMER})
    void aPatternFindsNewTopicsButNeverItsOwnDeadLetters(Protocol protocol) {
        createTopic(1);
        send("poison");
        Listener listener = protocol.on(ackord().listener(group, new StringDeserializer(), new StringDeserializer()))
                .topicPattern(Pattern.compile(topic + "(-.*)?"))
                .setting("metadata.max.age.ms", 500)
                .attempts(1)
                .start(record -> {
                    if (record.value().equals("poison") && call(record) > 0) {
                        throw new IllegalStateException("poison");
                    }
                    note(record);
                });
        awaitCommitted(1);

        createTopic(topic + "-later", Map.of());
        send(List.of(new ProducerRecord<>(topic + "-later", bytes("later"))));

        awaitHandled("later");
        throughout(A_WHILE, () -> assertThat(calls("poison")).isEqualTo(1));
        assertThat(listener.assignment()).extracting(TopicPartition::topic).containsOnly(topic, topic + "-later");
    }

    @Test
    void aMissingTopicIsAwaitedAndNotCreated() throws Exception {
        Listener listener = listener().setting("metadata.max.age.ms", 500).start(this::note);
        eventually(() -> assertThat(listener.health().problem().orElse("")).contains(topic));
        assertThat(cluster.admin().listTopics().names().get()).doesNotContain(topic);

        createTopic(1);
        send("a");

        awaitCommitted(1);
        eventually(() -> assertThat(listener.health().problem()).isEmpty());
    }
}
