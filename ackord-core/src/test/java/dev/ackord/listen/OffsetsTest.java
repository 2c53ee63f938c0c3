package dev.ackord.listen;

import static ch.qos.logback.classic.Level.ERROR;
import static ch.qos.logback.classic.Level.WARN;
import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static dev.ackord.support.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.internal.offsets.CommitMetadata;
import dev.ackord.internal.offsets.DoneSet;
import dev.ackord.internal.offsets.TopicMark;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Wait;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a listener starts, and what it commits. */
@SuppressWarnings("FutureReturnValueIgnored")
class OffsetsTest extends Scene {
    @Test
    void theCommitCrossesTransactionMarkersButNeverAnUnfinishedRecord() {
        createTopic(1);
        Producer<byte[], byte[]> producer = newProducer(Map.of("transactional.id", KafkaCluster.uniqueName("tx")));
        producer.initTransactions();
        for (String value : List.of("a", "b", "c", "d")) {
            producer.beginTransaction();
            producer.send(record(0, value, value));
            producer.commitTransaction();
        }
        producer.beginTransaction();
        IntStream.range(0, 100).forEach(i -> producer.send(record(0, "x", "aborted")));
        producer.flush();
        producer.abortTransaction();
        Map<String, Gate> gates = Map.of("a", gate(), "b", gate(), "c", gate(), "d", gate());

        Listener listener = listener()
                .ordering(Ordering.KEY)
                .ackMode(AckMode.RECORD)
                .concurrency(4)
                .start(record -> {
                    gates.get(record.value()).pass();
                    note(record);
                });

        gates.get("d").open();
        gates.get("b").open();
        awaitHandled("b", "d");
        throughout(A_WHILE, () -> assertThat(committed()).isLessThanOrEqualTo(0));
        gates.get("a").open();
        eventually(() -> assertThat(committed()).isBetween(3L, 4L));
        throughout(A_WHILE, () -> assertThat(committed()).isLessThanOrEqualTo(4));
        gates.get("c").open();
        awaitCommitted(109);
        eventually(() -> assertThat(listener.stats().lag()).isZero());
        assertThat(handled).containsExactlyInAnyOrder("a", "b", "c", "d");
    }

    /** Stops a listener that has done all but the first of 20 records. */
    private void leaveADoneSet() {
        createTopic(1);
        sendEvents(20, 20, 1);
        try (Listener first = listener().ordering(Ordering.KEY).retryForever().start(record -> {
            if (record.offset() == 0) {
                throw new IllegalStateException("not yet");
            }
            note(record);
        })) {
            eventually(() -> assertThat(first.stats().handled()).isEqualTo(19));
        }
        assertThat(committed()).isZero();
        handled.clear();
    }

    private void overwriteCommit(long offset, String metadata) {
        await().ignoreExceptions()
                .untilAsserted(() -> cluster.admin()
                        .alterConsumerGroupOffsets(group, Map.of(partition(0), new OffsetAndMetadata(offset, metadata)))
                        .all()
                        .get());
    }

    @ParameterizedTest
    @EnumSource
    void aSuccessorSkipsWhatWasDoneAboveTheCommit(Ordering ordering) {
        leaveADoneSet();

        listener().ordering(ordering).start(this::note);

        awaitCommitted(20);
        assertThat(handled).containsExactly("event-0");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void foreignOrCutOffMetadataCostsOneWarningAndSkipsNothing(boolean cutOff) {
        leaveADoneSet();
        String own = commits().get(partition(0)).metadata();
        overwriteCommit(0, cutOff ? own.substring(0, own.length() - 2) : "bgAAAAEAAAAT/w==");

        listener().start(this::note);

        awaitCommitted(20);
        assertThat(handled).hasSize(20);
        assertThat(logs.about(WARN, topic))
                .filteredOn(line -> line.contains("metadata"))
                .hasSize(1);
    }

    @Test
    void aDoneSetUnderAnotherOffsetSkipsNothing() {
        leaveADoneSet();
        overwriteCommit(5, commits().get(partition(0)).metadata());

        listener().start(this::note);

        awaitCommitted(20);
        assertThat(handled).hasSize(15).startsWith("event-5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"earliest", "latest"})
    void afterRetentionItResumesAtTheFirstRecordLeftAndReportsTheGap(String reset) throws Exception {
        createTopic(1);
        sendEvents(60, 1, 1);
        overwriteCommit(10, "");
        cluster.admin()
                .deleteRecords(Map.of(partition(0), RecordsToDelete.beforeOffset(50)))
                .all()
                .get();

        Listener listener = listener().setting("auto.offset.reset", reset).start(this::note);

        awaitCommitted(60);
        assertThat(handled).hasSize(10).startsWith("event-50");
        eventually(() -> assertThat(listener.stats().missedOffsets()).isEqualTo(40));
        assertThat(logs.about(ERROR, topic)).singleElement().asString().contains("10");
    }

    @ParameterizedTest
    @ProtocolSource
    void withLatestAPartitionAddedLaterIsReadFromItsBeginning(Protocol protocol) throws Exception {
        createTopic(1);
        send("old");
        protocol.on(listener())
                .setting("auto.offset.reset", "latest")
                .setting("metadata.max.age.ms", 3_000)
                .start(this::note);
        awaitCommitted(1);

        growAndSend("new-1", "new-2");

        awaitHandled("new-1", "new-2");
        assertThat(handled).containsExactly("new-1", "new-2");
    }

    @Test
    void withLatestNothingSentWhileTheGroupWasStoppedIsSkipped() throws Exception {
        createTopic(1);
        send("old");
        try (Listener first = listener().setting("auto.offset.reset", "latest").start(this::note)) {
            awaitAssigned(first, 1);
            awaitCommitted(1);
        }
        send("meanwhile");
        growAndSend("new");

        listener().setting("auto.offset.reset", "latest").start(this::note);

        awaitAllCommitted();
        assertThat(handled).containsExactlyInAnyOrder("meanwhile", "new");
    }

    private void growAndSend(String... values) throws Exception {
        cluster.admin()
                .createPartitions(Map.of(topic, NewPartitions.increaseTo(2)))
                .all()
                .get();
        send(List.of(values).stream().map(value -> record(1, "key", value)).toList());
    }

    /** A new log that is longer than the old one hides the change from a check of the offset's range. */
    @ParameterizedTest
    @ValueSource(ints = {3, 30})
    void aTopicCreatedAgainIsReadFromItsBeginningOrTheListenerStops(int records) throws Exception {
        createTopic(1);
        sendEvents(10, 1, 1);
        Listener listener = listener().start(this::note);
        awaitCommitted(10);

        cluster.admin().deleteTopics(List.of(topic)).all().get();
        await().ignoreExceptions().untilAsserted(() -> createTopic(1));
        List<String> values =
                IntStream.range(0, records).mapToObj(i -> "new-" + i).toList();
        Producer<byte[], byte[]> producer = newProducer(Map.of());
        values.forEach(value -> producer.send(record(0, "key", value)));
        producer.flush();

        await().until(() ->
                handled.contains(values.get(records - 1)) || listener.health().state() == Health.State.FAILED);
        if (listener.health().state() == Health.State.FAILED) {
            assertThat(listener.health().problem().orElseThrow()).contains(topic);
        } else {
            assertThat(handled).containsSubsequence(values);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCommitThatOutlivedItsTopicIsVoidUnlessItCameFromAnotherCluster(boolean sameCluster) {
        createTopic(1);
        send("a", "b", "c");
        String clusterId =
                Wait.forResult("the id", cluster.admin().describeCluster().clusterId());
        TopicMark earlier = TopicMark.of(
                sameCluster ? clusterId : "mirrored", Uuid.randomUuid().toString());
        String metadata = new CommitMetadata(2, DoneSet.EMPTY, -1, 1, 0, 0, 0, earlier).encode(0);
        Wait.forResult(
                "the commit",
                cluster.admin()
                        .alterConsumerGroupOffsets(group, Map.of(partition(0), new OffsetAndMetadata(2, metadata)))
                        .all());

        listener().start(this::note);

        awaitCommitted(3);
        assertThat(handled).isEqualTo(sameCluster ? List.of("a", "b", "c") : List.of("c"));
        Uuid topicId = Wait.forResult(
                        "the topic",
                        cluster.admin().describeTopics(List.of(topic)).allTopicNames())
                .get(topic)
                .topicId();
        assertThat(CommitMetadata.of(commits().get(partition(0))).orElseThrow().topic())
                .isEqualTo(TopicMark.of(clusterId, topicId.toString()));
    }

    @Test
    void timeModeCommitsWhenItsTimeIsUpThoughNoMoreRecordsCome() {
        createTopic(1);
        send("a", "b");

        listener().ackMode(AckMode.TIME).ackTime(Duration.ofSeconds(1)).start(this::note);

        awaitCommitted(2);
    }

    @Test
    void timeModeCommitsNoSoonerExceptAtClose() {
        createTopic(1);
        send("a", "b");
        Listener listener =
                listener().ackMode(AckMode.TIME).ackTime(Duration.ofHours(1)).start(this::note);

        awaitHandled("a", "b");
        throughout(A_WHILE, () -> assertThat(committed()).isLessThanOrEqualTo(0));
        listener.close();
        assertThat(committed()).isEqualTo(2);
    }
}
