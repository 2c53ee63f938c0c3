package dev.ackord.spring;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.kafka.listener.adapter.RecordFilterStrategy;
import org.springframework.util.backoff.FixedBackOff;

/** What an application gains, and what changes, with {@code ackord.listener.ordering=key}. */
@Execution(ExecutionMode.CONCURRENT)
class KeyOrderingTest {
    @AutoClose
    private final Scene scene = new Scene();

    private App byKey(Object listener) {
        return scene.app(listener).set("ackord.listener.ordering", "key").set("ackord.listener.concurrency", 4);
    }

    class Meeting {
        private final CountDownLatch allKeys = new CountDownLatch(4);

        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String value) throws InterruptedException {
            allKeys.countDown();
            allKeys.await();
            scene.seen.add(value);
        }
    }

    @Test
    void theKeysOfOnePartitionRunAtOnceAndEachInOrder() {
        List<String> values =
                IntStream.range(0, 200).mapToObj(i -> i % 4 + "-" + i).toList();
        scene.sendAll(values.stream()
                .map(value -> scene.record(0, value.substring(0, 1), value))
                .toList());

        byKey(new Meeting()).startOn(Engine.ACKORD);

        scene.awaitCommitted(200);
        assertThat(scene.seen.stream().collect(groupingBy(value -> value.charAt(0))))
                .isEqualTo(values.stream().collect(groupingBy(value -> value.charAt(0))));
    }

    @Test
    void anAcknowledgementCoversOnlyItsOwnRecord() {
        scene.sendAll(Stream.of("a", "skip", "b")
                .map(value -> scene.record(0, "k", value))
                .toList());
        App first = manual();
        scene.awaitSeen("b");
        first.close();
        assertThat(scene.committed()).isEqualTo(1);

        scene.send("z");
        manual();

        scene.awaitSeen("z");
        Scene.await().until(() -> Collections.frequency(scene.seen, "skip") == 2);
        assertThat(scene.seen).containsExactlyInAnyOrder("a", "skip", "b", "skip", "z");
    }

    private App manual() {
        return byKey(new Scripted.ManualRecords(scene.seen))
                .set("spring.kafka.listener.ack-mode", "manual")
                .startOn(Engine.ACKORD);
    }

    @ParameterizedTest
    @EnumSource(
            value = ContainerProperties.AckMode.class,
            names = {"MANUAL", "MANUAL_IMMEDIATE"})
    void filteredAndRecoveredRecordsAreDone(ContainerProperties.AckMode mode) {
        scene.send("unwanted", "poison", "a", "unwanted");
        RecordFilterStrategy<Object, Object> filter = record -> record.value().equals("unwanted");

        byKey(new Scripted.ManualRecords(scene.seen))
                .set("spring.kafka.listener.ack-mode", mode)
                .withBean("filter", RecordFilterStrategy.class, () -> filter)
                .withErrorHandler()
                .startOn(Engine.ACKORD);

        scene.awaitCommitted(4);
        assertThat(scene.seen).containsExactlyInAnyOrder("poison", "poison", "poison", "a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theErrorHandlerCountsEachRecordsAttemptsApart(boolean batch) {
        List<String> values = IntStream.range(0, 24)
                .mapToObj(i -> (i % 3 == 0 ? "poison-" : "good-") + i)
                .toList();
        scene.sendAll(IntStream.range(0, 24)
                .mapToObj(i -> scene.record(0, "k" + i % 8, values.get(i)))
                .toList());

        byKey(Scripted.of(batch, ContainerProperties.AckMode.BATCH, scene.seen))
                .withErrorHandler()
                .startOn(Engine.ACKORD);

        scene.awaitCommitted(24);
        assertThat(scene.deadValues())
                .containsExactlyInAnyOrderElementsOf(values.stream()
                        .filter(value -> value.startsWith("poison"))
                        .toList());
        List<String> reached = scene.seen.stream()
                .flatMap(call -> Arrays.stream(call.split(" ", -1)).takeWhile(value -> value.startsWith("good")))
                .toList();
        assertThat(reached).hasSize(16).doesNotHaveDuplicates();
    }

    @Test
    void aRecordThatIsRetriedForEverIsHandedOverInARebalance() {
        scene.send("poison");
        var forEver = new DefaultErrorHandler(new FixedBackOff(20, FixedBackOff.UNLIMITED_ATTEMPTS));
        byKey(new Scripted.Records(scene.seen)).withBean(forEver).startOn(Engine.ACKORD);
        scene.awaitSeen("poison");

        scene.app(new Scripted.Records(scene.seen)).withBean(forEver).startOn(Engine.ACKORD);

        Scene.await().until(() -> {
            var groups = scene.cluster.admin().describeConsumerGroups(List.of(scene.group));
            var members = groups.all().get().get(scene.group).members();
            return members.size() == 2
                    && members.stream()
                            .anyMatch(member ->
                                    !member.assignment().topicPartitions().isEmpty());
        });
        assertThat(scene.committed()).isZero();
    }
}
