package dev.ackord.lab;

import dev.ackord.testkit.KafkaCluster;
import dev.ackord.testkit.Ledger;
import dev.ackord.testkit.TestkitException;
import dev.ackord.testkit.Verdict;
import dev.ackord.testkit.Wait;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;

/** One playing of a story: its topic, its senders, its consumer group, its faults and its ledger. */
public final class Run {
    /** Ends a story that cannot go on, because the set-up cannot write at all. */
    static final class NothingAcknowledged extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final Setup setup;
    private final KafkaCluster cluster;
    private final Supplier<String> jdbcUrl;
    private final Recorder recorder;
    private final Deque<Runnable> cleanUps = new ArrayDeque<>();
    private final Map<Measure, Integer> observed = new EnumMap<>(Measure.class);
    private final String topicName = KafkaCluster.uniqueName("orders");
    private @Nullable Topic topic;
    private @Nullable Group group;

    Run(Setup setup, KafkaCluster cluster, Supplier<String> jdbcUrl, Consumer<Event> audience) {
        this.setup = setup;
        this.cluster = cluster;
        this.jdbcUrl = jdbcUrl;
        this.recorder = new Recorder(audience);
    }

    /** Creates the run's topic, with three replicas and a minimum of two unless the set-up says otherwise. */
    public Topic createTopic(int partitions) {
        Topic created = openTopic();
        created.create(partitions);
        return created;
    }

    /** Lets the brokers create the run's topic with their defaults, as they do when a producer first names it. */
    public Topic autoCreateTopic() {
        Topic created = openTopic();
        created.autoCreate();
        return created;
    }

    /** A new producer: Ackord's publisher in a safe run, and otherwise a plain one. */
    public Sender sender() {
        return sender(Map.of());
    }

    /** The same, with producer settings of its own over those of the set-up. */
    public Sender sender(Map<String, String> own) {
        Map<String, Object> settings = producerConfig().originals();
        settings.putAll(own);
        Outlet outlet = Outlet.open(setup.usesAckord(), settings);
        atEnd(outlet::close);
        return new Sender(this, outlet);
    }

    /** The consumer group that reads the topic. Once a story has one, records arrive only by being handled. */
    public Group group() {
        if (group == null) {
            group = new Group(this, jdbcUrl.get());
        }
        return group;
    }

    /** The faults, each of which goes into the timeline. */
    public Mishaps faults() {
        return new Mishaps(this);
    }

    /** The producer's settings, Kafka's defaults included. */
    public ProducerConfig producerConfig() {
        return Side.producerConfig(setup.settings(), cluster.bootstrapServers());
    }

    /** A plain consumer's settings, Kafka's defaults included. */
    public ConsumerConfig consumerConfig() {
        return Side.consumerConfig(setup.settings(), cluster.bootstrapServers());
    }

    public void say(String sentence) {
        tell(Event.Kind.STEP, sentence);
    }

    /** Notes a count that the ledger cannot know. */
    public void observe(Measure measure, int count) {
        observed.put(measure, count);
    }

    /** For the few stories that are about time itself. */
    public void letPass(Duration time) {
        Wait.atMost(time, () -> false);
    }

    /** Ends the run with an error unless the story's premise holds. */
    public void require(boolean premise, String otherwise) {
        if (!premise) {
            throw new TestkitException("The fault did not take hold: " + otherwise);
        }
    }

    RunResult play() {
        try {
            try {
                setup.play(this);
            } catch (NothingAcknowledged e) {
                say("Nothing was acknowledged, so the story ends before its fault.");
            }
            return judge();
        } catch (RuntimeException e) {
            String error = Objects.requireNonNullElse(e.getMessage(), e.toString());
            return new RunResult(setup, Map.of(), recorder.events(), List.of(), recorder.millis(), error);
        } finally {
            cleanUps.forEach(Runnable::run);
        }
    }

    /** Counts only on a whole cluster: records that wait for a follower are hidden, and would look lost. */
    private RunResult judge() {
        Topic judged = Objects.requireNonNull(topic, "The story has no topic");
        faults().restore();
        judged.awaitReplicated();
        Ledger ledger = recorder.ledger();
        if (group == null) {
            judged.ids().forEach(ledger::arrived);
            if (setup.kind() == Setup.Kind.CUSTOM && !settings(Side.CONSUMER).isEmpty()) {
                say("This run started no consumer, so its consumer settings had no effect.");
            }
        } else {
            group.finish();
        }
        judged.lookNow();
        Verdict verdict = ledger.verdict();
        Map<Measure, Integer> counts = Measure.of(verdict);
        counts.putAll(observed);
        var result = new RunResult(setup, counts, recorder.events(), recorder.traces(verdict), recorder.millis(), null);
        atLast(judged::delete);
        return result;
    }

    private Topic openTopic() {
        topic = new Topic(this);
        return topic;
    }

    /** The timeline catches up first, so that what is told follows its cause. */
    void tell(Event.Kind kind, String sentence) {
        if (topic != null) {
            topic.lookNow();
        }
        recorder.add(kind, sentence);
    }

    void atEnd(Runnable cleanUp) {
        cleanUps.addFirst(cleanUp);
    }

    private void atLast(Runnable cleanUp) {
        cleanUps.addLast(cleanUp);
    }

    Map<String, String> settings(Side side) {
        return side.select(setup.settings());
    }

    Setup setup() {
        return setup;
    }

    String topicName() {
        return topicName;
    }

    KafkaCluster cluster() {
        return cluster;
    }

    Recorder recorder() {
        return recorder;
    }
}
