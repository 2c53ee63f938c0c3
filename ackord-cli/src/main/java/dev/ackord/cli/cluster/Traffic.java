package dev.ackord.cli.cluster;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.Text;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Ledger;
import dev.ackord.testkit.PartitionState;
import dev.ackord.testkit.Verdict;
import dev.ackord.testkit.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** The records that the console sends, with a ledger for each topic. */
final class Traffic implements AutoCloseable {
    /** Long enough for an ISR to shrink or a leader to be replaced. */
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private static final String ID_PREFIX = "record-";
    private static final int KEYS = 100;

    private final KafkaCluster cluster;
    private final Map<String, Ledger> ledgers = new HashMap<>();
    private final List<KafkaProducer<String, String>> producers = new ArrayList<>();
    private int sent;

    Traffic(KafkaCluster cluster) {
        this.cluster = cluster;
    }

    /** Each call has a producer of its own, which knows today's leaders, and goes on retrying after the call. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    String send(String topic, int count, String acks) {
        Map<String, Object> settings = cluster.clientSettings();
        settings.put("acks", acks);
        var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
        producers.add(producer);
        Ledger ledger = ledgers.computeIfAbsent(topic, unused -> new Ledger());
        var acknowledged = new AtomicInteger();
        var failed = new AtomicInteger();
        for (int i = 0; i < count; i++) {
            String id = ID_PREFIX + ++sent;
            // Two producers promise each other no order, so each has its own keys.
            String key = "key-" + (sent - i) + "-" + i % KEYS;
            Callback entry = ledger.sending(id, key);
            producer.send(new ProducerRecord<>(topic, key, id), (metadata, error) -> {
                entry.onCompletion(metadata, error);
                (error == null ? acknowledged : failed).incrementAndGet();
            });
        }
        if (Wait.atMost(PATIENCE, () -> acknowledged.get() + failed.get() == count)) {
            producers.remove(producer);
            producer.close();
        }
        int unanswered = count - acknowledged.get() - failed.get();
        return "Sent " + Text.count(count, "record") + " with acks=" + acks + ": " + acknowledged + " acknowledged, "
                + failed + " failed" + (unanswered == 0 ? "." : ", " + unanswered + " still being retried.");
    }

    String check(String topic) {
        Ledger ledger = ledgers.get(topic);
        if (ledger == null) {
            throw CliException.refused(
                    "The ledger knows only what send has sent, and nothing was sent to " + topic + ".");
        }
        int minIsr = cluster.minIsr(topic);
        Wait.atMost(PATIENCE, () -> cluster.partitions(topic).stream().allMatch(state -> state.acceptsWrites(minIsr)));
        for (PartitionState state : cluster.partitions(topic)) {
            if (!state.acceptsWrites(minIsr)) {
                throw CliException.refused(state + ". Records may be hidden from consumers, and would be miscounted as"
                        + " lost. Heal replication or start its brokers, and check again.");
            }
        }
        Wait.atMost(PATIENCE, () -> ledger.verdict().unknown() == 0);
        return topic + ": " + Wait.forValue("the sends to " + topic + " to end", () -> judge(topic, ledger));
    }

    /** Empty if a send was acknowledged meanwhile: its record may have come after the read, and would look lost. */
    private Optional<Verdict> judge(String topic, Ledger ledger) {
        int acknowledged = ledger.verdict().acknowledged();
        // What a leader alone has acknowledged stays hidden until the followers have it, or have left the ISR.
        if (!Wait.atMost(PATIENCE, () -> cluster.isReplicated(topic))) {
            throw CliException.refused("The leader of " + topic
                    + " holds records that consumers cannot see yet. Heal replication, and check again.");
        }
        ledger.forgetArrivals();
        cluster.read(topic).stream()
                .filter(record -> record.value() != null && record.value().matches(ID_PREFIX + "\\d+"))
                .forEach(record -> ledger.arrived(record.value()));
        return Optional.of(ledger.verdict()).filter(verdict -> verdict.acknowledged() == acknowledged);
    }

    @Override
    public void close() {
        producers.forEach(producer -> producer.close(Duration.ZERO));
    }
}
