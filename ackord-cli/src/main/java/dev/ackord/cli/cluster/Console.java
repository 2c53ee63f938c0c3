package dev.ackord.cli.cluster;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.KafkaSettings;
import dev.ackord.cli.common.Suggestions;
import dev.ackord.cli.common.Text;
import dev.ackord.testkit.Broker;
import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.PartitionState;
import dev.ackord.testkit.PartitionWatch;
import dev.ackord.testkit.TestkitException;
import dev.ackord.testkit.internal.Reaper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.storage.internals.log.LogConfig;

/** Carries out typed commands, one after another, and prints changes of leader and ISR between them. */
final class Console implements AutoCloseable {
    static final String MIN_ISR = "min.insync.replicas";
    static final String HELP = """
              create TOPIC [partitions=N] [replicas=N] [KEY=VALUE...]
                                     Create a topic.
              send TOPIC N [acks=0|1|all]
                                     Send N records, and note them in the ledger.
              cut BROKER             Cut the replication from a broker to its followers.
              heal                   End every cut.
              kill BROKER            Kill a broker with SIGKILL.
              wipe BROKER            Delete the records on a killed broker's disk.
              start BROKER           Start a killed broker.
              check TOPIC            Compare the topic with the ledger.
              status                 Show the brokers, leaders and ISRs.
              help, quit
            BROKER is an id, or "leader TOPIC" for the latest leader of its partition 0.""";
    private static final int MOST_PARTITIONS = 1_000;
    private static final int MOST_RECORDS = 100_000;

    private final KafkaCluster cluster;
    private final boolean brokersSetMinIsr;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Traffic traffic;
    private final Map<String, Integer> latestLeaders = new ConcurrentHashMap<>();
    private final PartitionWatch watch;
    private final Map<String, Function<Words, String>> commands = Map.of(
            "create", this::create,
            "send", this::send,
            "cut", this::cut,
            "heal", this::heal,
            "kill", this::kill,
            "wipe", this::wipe,
            "start", this::start,
            "check", this::check,
            "status", this::status,
            "help", words -> HELP);

    Console(KafkaCluster cluster, boolean brokersSetMinIsr, PrintWriter out, PrintWriter err) {
        this.cluster = cluster;
        this.brokersSetMinIsr = brokersSetMinIsr;
        this.out = out;
        this.err = err;
        this.traffic = new Traffic(cluster);
        this.watch = cluster.watch(this::announce);
    }

    /** Returns true on "quit", and false at the end of the input. */
    boolean obeyUntilQuit(BufferedReader input) throws IOException {
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            // A saved script may begin with a byte-order mark.
            String command = line.replace("\uFEFF", "").strip();
            if (command.equals("quit")) {
                return true;
            }
            if (!command.isEmpty() && !command.startsWith("#")) {
                obey(new Words(command));
            }
        }
        return false;
    }

    private void obey(Words words) {
        try {
            String name = words.next("a name");
            Function<Words, String> command = commands.get(name);
            if (command == null) {
                throw CliException.badInput("There is no command '" + name + "'."
                        + Suggestions.didYouMean(name, commands.keySet()) + " Type help for the list.");
            }
            String answer = command.apply(words);
            watch.lookNow();
            print(answer);
        } catch (CliException | KafkaException | TestkitException | IllegalStateException e) {
            if (!Reaper.isExiting()) {
                err.println("ackord: " + Text.safe(String.valueOf(e.getMessage())));
                err.flush();
            }
        }
    }

    private String create(Words words) {
        String topic = words.next("a topic");
        Map<String, String> settings = words.settings();
        int brokers = cluster.brokers().size();
        int partitions = takeNumber(settings, "partitions", 1, MOST_PARTITIONS);
        int replicas = takeNumber(settings, "replicas", Math.min(brokers, 3), brokers);
        settings.forEach((key, value) -> KafkaSettings.check("topic", LogConfig.configKeys(), key, value));
        if (!brokersSetMinIsr) {
            settings.putIfAbsent(MIN_ISR, replicas < 3 ? "1" : "2");
        }
        requireRunningBroker();
        cluster.createTopic(new NewTopic(topic, partitions, (short) replicas).configs(settings));
        return "Created " + topic + " with " + Text.count(partitions, "partition") + ", "
                + Text.count(replicas, "replica") + " and " + MIN_ISR + "=" + cluster.minIsr(topic) + ".";
    }

    private String send(Words words) {
        String topic = existingTopic(words);
        int count = words.nextNumber("a number of records", MOST_RECORDS);
        Map<String, String> settings = words.settings();
        String acks = Objects.requireNonNullElse(settings.remove("acks"), "all");
        if (!settings.isEmpty() || !List.of("0", "1", "all").contains(acks)) {
            throw CliException.badInput("After the number, send takes only acks=0, acks=1 or acks=all.");
        }
        return traffic.send(topic, count, acks);
    }

    private String cut(Words words) {
        Broker broker = broker(words);
        cluster.faults().cutReplication(broker);
        return "No follower gets records from " + broker
                + " now. They leave the ISR a few seconds after its next write.";
    }

    private String heal(Words words) {
        words.end();
        cluster.faults().healAll();
        return "Replication is whole again.";
    }

    private String kill(Words words) {
        Broker broker = broker(words);
        if (!broker.isRunning()) {
            throw CliException.refused("Broker " + broker.id() + " is not running.");
        }
        broker.kill();
        if (isAnyBrokerRunning()) {
            broker.awaitFenced();
        }
        return "Killed " + broker + ".";
    }

    private String wipe(Words words) {
        Broker broker = broker(words);
        broker.wipeDisk();
        return "Wiped the disk of " + broker + ".";
    }

    private String start(Words words) {
        Broker broker = broker(words);
        broker.start();
        return "Started " + broker + ".";
    }

    private String check(Words words) {
        String topic = existingTopic(words);
        words.end();
        return traffic.check(topic);
    }

    private String status(Words words) {
        words.end();
        var lines = new StringJoiner("\n");
        cluster.brokers()
                .forEach(broker ->
                        lines.add(broker + ": " + broker.address() + (broker.isRunning() ? ", running" : ", killed")));
        cluster.partitions().forEach(state -> lines.add(state.toString()));
        return lines.toString();
    }

    private Broker broker(Words words) {
        int id;
        if (words.skip("leader")) {
            watch.lookNow();
            String topic = words.next("a topic");
            Integer latest = latestLeaders.get(topic);
            if (latest == null) {
                throw noSuchTopic(topic);
            }
            id = latest;
        } else {
            id = words.nextNumber("a broker id", cluster.brokers().size());
        }
        words.end();
        return cluster.broker(id);
    }

    private String existingTopic(Words words) {
        String topic = words.next("a topic");
        requireRunningBroker();
        if (cluster.partitions(topic).isEmpty()) {
            throw noSuchTopic(topic);
        }
        return topic;
    }

    private CliException noSuchTopic(String topic) {
        return CliException.badInput(
                "There is no topic '" + topic + "'." + Suggestions.didYouMean(topic, latestLeaders.keySet()));
    }

    private void requireRunningBroker() {
        if (!isAnyBrokerRunning()) {
            throw CliException.refused("No broker is running. Start one first.");
        }
    }

    private boolean isAnyBrokerRunning() {
        return cluster.brokers().stream().anyMatch(Broker::isRunning);
    }

    private static int takeNumber(Map<String, String> settings, String key, int usual, int most) {
        String value = settings.remove(key);
        return value == null ? usual : Words.number("a number of " + key, value, most);
    }

    private void announce(PartitionState state) {
        if (state.partition() == 0 && state.hasLeader()) {
            latestLeaders.put(state.topic(), state.leader());
        }
        if (!state.topic().startsWith("__")) {
            print("  " + state);
        }
    }

    private void print(String text) {
        out.println(text);
        out.flush();
    }

    @Override
    public void close() {
        watch.close();
        traffic.close();
    }
}
