package dev.ackord.listen;

import static dev.ackord.support.Waiting.await;
import static dev.ackord.support.Waiting.eventually;
import static dev.ackord.support.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ackord.Ackord;
import dev.ackord.Telemetry;
import dev.ackord.support.Waiting;
import dev.ackord.testkit.KafkaCluster;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.params.ParameterizedTest;

/** Holds the old owner of a partition at the worst moment, while a new one arrives. */
class HandOverTest extends TransformScene {
    HandOverTest() {
        super(KafkaCluster.shared());
    }

    @ParameterizedTest
    @ProtocolSource
    void aPartitionIsNotHandedOverWhileItsHandlerRuns(Protocol protocol) throws Exception {
        createTopic(2);
        sendEvents(2, 2, 2);
        Gate gate = gate();
        Listener first = protocol.on(listener())
                .drainTimeout(Waiting.LIMIT)
                .concurrency(2)
                .start(record -> {
                    call(record);
                    gate.pass();
                    note(record);
                });
        await().until(() -> allCalls() == 2);

        Listener second = protocol.on(listener()).start(this::note);
        throughout(A_WHILE.multipliedBy(2), () -> assertThat(first.assignment()).hasSize(2));
        gate.open();

        awaitAssigned(second, 1);
        sendEvents(2, 2, 2);
        awaitAllCommitted();
        ledger.verdict().assertClean();
    }

    /** Its transaction has not reached the brokers, so no time-out ends it: only the group can turn it away. */
    @ParameterizedTest
    @ProtocolSource
    void aMemberThatWasReplacedCannotCommitWhatItHadHandled(Protocol protocol) throws Exception {
        createTopics(1);
        sendEvents(10, 2, 1);
        Gate gate = gate();
        Ackord healthy = ackord();
        Map<String, Object> settings = cluster.clientSettings();
        settings.putAll(Map.of("producer.interceptor.classes", Stall.class.getName(), "producer." + Stall.GATE, gate));
        connect(settings, Telemetry.NONE);
        Listener replaced = transform(protocol.on(listener()).setting("max.poll.interval.ms", 3_000), this::copy);
        gate.awaitReached();
        long triesBefore = tries(replaced);

        var text = new StringDeserializer();
        transform(protocol.on(healthy.listener(group, text, text).topics(topic)), this::copy);
        awaitAllCommitted();
        gate.open();
        await().until(() -> tries(replaced) > triesBefore);
        replaced.close();

        // Once a later event is visible, every earlier transaction has ended.
        sendEvents(1, 2, 1);
        eventually(() -> assertThat(outputs()).contains("event-10"));
        verdictOnOutputs().assertClean();
    }

    private static long tries(Listener listener) {
        ListenerStats stats = listener.stats();
        return stats.commits() + stats.failedCommits();
    }

    /** Stops the sending thread as a long pause would. */
    public static final class Stall implements ProducerInterceptor<byte[], byte[]> {
        static final String GATE = "stall.gate";

        private Gate gate;

        @Override
        public void configure(Map<String, ?> settings) {
            gate = (Gate) settings.get(GATE);
        }

        @Override
        public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
            gate.passIgnoringInterrupts();
            return record;
        }

        @Override
        public void onAcknowledgement(RecordMetadata metadata, Exception failure) {}

        @Override
        public void close() {}
    }
}
