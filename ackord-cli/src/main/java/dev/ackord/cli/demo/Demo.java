package dev.ackord.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.Ackord;
import dev.ackord.cli.common.ClusterOptions;
import dev.ackord.cli.common.Text;
import dev.ackord.cli.kafka.Cluster;
import dev.ackord.publish.Publisher;
import dev.ackord.testkit.Broker;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Ledger;
import dev.ackord.testkit.TempFolder;
import dev.ackord.testkit.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** One run: set up, publish and kill, then judge by what the database and the topics hold. */
final class Demo {
    private final String run = "ackord-demo-" + UUID.randomUUID().toString().substring(0, 13);
    private final long started = System.nanoTime();
    private final Ledger ledger = new Ledger();
    private final List<String> killed = new ArrayList<>();
    private final List<Event> sends;
    private final boolean inbox;
    private final Cleanup cleanup;
    private final Consumer<String> progress;

    Demo(List<Event> sends, boolean inbox, Cleanup cleanup, Consumer<String> progress) {
        this.sends = sends;
        this.inbox = inbox;
        this.cleanup = cleanup;
        this.progress = progress;
    }

    Outcome run(ClusterOptions given, @Nullable String jdbcUrl) throws SQLException, IOException, InterruptedException {
        Cluster theirs = given.isGiven() ? cleanup.add(new Cluster(given)) : null;
        progress.accept(jdbcUrl == null ? "Starting an H2 server" : "Connecting to the database");
        DemoDatabase database = DemoDatabase.open(jdbcUrl, given.timeout(), cleanup);
        EventTable table = EventTable.open(database.connection(), run);
        KafkaCluster ours = theirs == null ? startBrokers() : null;
        Cluster cluster = ours == null
                ? Objects.requireNonNull(theirs)
                : cleanup.add(new Cluster(ClusterOptions.local(ours.bootstrapServers())));

        try (Ackord ackord = Ackord.connect(cluster.settings())) {
            DemoTopic topic = new DemoTopic(cluster, run);
            // Our own cluster goes away as a whole.
            topic.create(ackord, ours == null ? cleanup::add : removal -> {});
            if (ours == null) {
                // At Ctrl-C the publisher must stop before the topic goes, or a broker might create it again. Our own
                // brokers are dead by then, and closing it would wait for them until each send had timed out.
                cleanup.add(ackord);
            }
            Listeners listeners = cleanup.add(new Listeners(job(cluster, database, table), progress));
            listeners.awaitReady();

            CompletableFuture<?> brokerBack = publish(ackord, ours);
            listeners.awaitCommitted(topic::committed, sends.size());
            listeners.close();
            killed.addAll(listeners.killed());
            brokerBack.join();

            progress.accept("Reading back the database and the dead-letter topic");
            return judge(database, table, topic.deadLetterIds(), listeners.duplicatesSkipped());
        }
    }

    private KafkaCluster startBrokers() {
        progress.accept("Starting three brokers");
        return cleanup.add(KafkaCluster.builder().brokers(3).quickFailover().start());
    }

    private ListenerJob job(Cluster cluster, DemoDatabase database, EventTable table) throws IOException {
        Path token =
                Files.createFile(cleanup.add(TempFolder.create("demo")).path().resolve("trap"));
        List<Event> healthy = sends.stream().filter(event -> !event.poison()).toList();
        String trap = healthy.get(healthy.size() * 2 / 3).id();
        boolean hasPoison = healthy.size() < sends.size();
        return new ListenerJob(
                cluster.settings(), run, database.url(), table, inbox, hasPoison, trap, token.toString());
    }

    /** Sends every event. A third of the way in, it kills the leader that the next one must go to. */
    private CompletableFuture<?> publish(Ackord ackord, @Nullable KafkaCluster ours) {
        progress.accept("Publishing " + Text.count(sends.size(), "record"));
        int third = sends.size() / 3;
        Broker victim = ours == null ? null : ours.leader(run, partitionOf(sends.get(third)));
        try (Publisher<String, String> publisher = ackord.publisher(new StringSerializer(), new StringSerializer())) {
            sends.subList(0, third).forEach(event -> send(publisher, event));
            if (victim != null) {
                victim.kill();
                killed.add(victim.toString());
                progress.accept("SIGKILL " + victim + ", the leader of partition " + partitionOf(sends.get(third)));
            }
            sends.subList(third, sends.size()).forEach(event -> send(publisher, event));
        }
        if (victim == null) {
            return CompletableFuture.completedFuture(null);
        }
        // Every send is confirmed by now, so another broker has taken over.
        progress.accept("All records are confirmed; restarting " + victim);
        return CompletableFuture.runAsync(victim::start);
    }

    private void send(Publisher<String, String> publisher, Event event) {
        // A dead letter leaves its key's order.
        ledger.sending(event.id(), event.poison() ? null : event.key());
        // A failure stays unseen here, so closing the publisher throws it.
        var unused = publisher
                .send(new ProducerRecord<>(run, partitionOf(event), event.key(), event.payload()), event.id())
                .thenRun(() -> ledger.acknowledged(event.id()));
    }

    private static int partitionOf(Event event) {
        return Utils.toPositive(Utils.murmur2(event.key().getBytes(UTF_8))) % DemoTopic.PARTITIONS;
    }

    private Outcome judge(DemoDatabase database, EventTable table, Set<String> deadLetters, long duplicatesSkipped)
            throws SQLException {
        Set<String> applied = new HashSet<>();
        table.forEachId(database.connection(), id -> {
            applied.add(id);
            ledger.arrived(id);
        });
        // Only poison belongs in the dead-letter topic. Any other event that went there counts as lost.
        Set<String> poison = sends.stream().filter(Event::poison).map(Event::id).collect(Collectors.toSet());
        deadLetters.stream().filter(poison::contains).forEach(ledger::arrived);
        Verdict verdict = ledger.verdict();
        return new Outcome(
                run,
                inbox,
                verdict.acknowledged(),
                sends.size() - verdict.acknowledged(),
                applied.size(),
                deadLetters.size(),
                verdict.lost(),
                verdict.repeated(),
                verdict.reordered(),
                duplicatesSkipped,
                killed.size(),
                killed,
                Math.round((System.nanoTime() - started) / 1e8) / 10.0);
    }
}
