package dev.ackord.lab;

import dev.ackord.Ackord;
import dev.ackord.inbox.EventId;
import dev.ackord.inbox.Inbox;
import dev.ackord.listen.Listener;
import dev.ackord.listen.ListenerBuilder;
import dev.ackord.listen.SliceHandler;
import dev.ackord.testkit.Wait;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.h2.jdbcx.JdbcConnectionPool;

/** What a {@link Program} works with: clients that have the run's settings, and a handler that tells the ledger. */
public final class App {
    enum Order {
        RESUME,
        STOP
    }

    private static final Duration POLL = Duration.ofMillis(50);

    private final Script script;
    private final BiConsumer<Signal, String> member;
    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();

    App(Script script, BiConsumer<Signal, String> member) {
        this.script = script;
        this.member = member;
    }

    public boolean isRunning() {
        return stopped.getCount() > 0;
    }

    /** A plain consumer that has subscribed to the topic. */
    public KafkaConsumer<String, String> consumer() {
        Map<String, Object> settings = Side.consumerConfig(script.settings(), script.bootstrapServers())
                .originals();
        settings.put("group.id", script.group());
        var consumer = new KafkaConsumer<String, String>(settings);
        consumer.subscribe(List.of(script.topic()));
        return consumer;
    }

    /** Polls once, and lets the story know how far the consumer is. */
    public ConsumerRecords<String, String> poll(KafkaConsumer<String, String> consumer) {
        ConsumerRecords<String, String> records = consumer.poll(POLL);
        if (!records.isEmpty()) {
            member.accept(Signal.RECEIVED, "");
        }
        if (!consumer.assignment().isEmpty()) {
            member.accept(Signal.ASSIGNED, "");
            if (records.isEmpty()
                    && consumer.assignment().stream().map(consumer::currentLag).allMatch(OptionalLong.of(0)::equals)) {
                member.accept(Signal.CAUGHT_UP, "");
            }
        }
        return records;
    }

    /** An Ackord listener on the topic, yet to be started. */
    public ListenerBuilder<String, String> listener() {
        Map<String, Object> settings = new HashMap<>(Side.CONSUMER.select(script.settings()));
        settings.put("bootstrap.servers", script.bootstrapServers());
        Ackord ackord = Ackord.connect(settings);
        resources.push(ackord);
        return ackord.listener(script.group(), new StringDeserializer(), new StringDeserializer())
                .topics(script.topic());
    }

    /** Keeps the listener running until the story stops it. */
    public void serve(Listener listener) throws InterruptedException {
        try (listener) {
            while (isRunning() && !listener.awaitTermination(POLL)) {
                if (!listener.assignment().isEmpty()) {
                    member.accept(Signal.ASSIGNED, "");
                }
            }
        }
    }

    /** The work, with an effect that nothing takes back, like a payment or an e-mail. */
    public void handle(ConsumerRecord<String, String> record) {
        begin(record);
        member.accept(Signal.HANDLED, record.value());
        end(record);
    }

    /** The same work as a row in a database, behind Ackord's inbox. */
    public SliceHandler<String, String> inbox() {
        var pool = JdbcConnectionPool.create(script.jdbcUrl(), null, null);
        resources.addLast(pool::dispose);
        return Inbox.on(pool, EventId.header(Outlet.EVENT_ID)).onRecord((record, connection) -> {
            begin(record);
            AppliedTable.insert(connection, record.topic(), record.value());
            end(record);
        });
    }

    /** Sends a record with the run's producer, and does not wait for the outcome. */
    void send(boolean useAckord, String id) throws InterruptedException {
        Outlet outlet = Outlet.open(
                useAckord,
                Side.producerConfig(script.settings(), script.bootstrapServers())
                        .originals());
        outlet.send(new ProducerRecord<>(script.topic(), Sender.ONE_ORDER, id), (metadata, error) -> {});
        stopped.await();
    }

    public void say(String sentence) {
        member.accept(Signal.SAID, sentence);
    }

    private void begin(ConsumerRecord<String, String> record) {
        member.accept(Signal.BEGAN, "");
        pauseAt(script.role().pauseBefore(), record);
        Wait.atMost(script.role().timePerRecord(), () -> false);
    }

    private void end(ConsumerRecord<String, String> record) {
        pauseAt(script.role().pauseAfter(), record);
        member.accept(Signal.FINISHED, "");
    }

    private void pauseAt(int number, ConsumerRecord<String, String> record) {
        if (record.value().equals(String.valueOf(number))) {
            member.accept(Signal.PAUSED, "");
            resumed.join();
        }
    }

    void obey(Order order) {
        resumed.complete(true);
        if (order == Order.STOP) {
            stopped.countDown();
        }
    }

    void start() {
        var thread = new Thread(this::runProgram, "ackord-lab-app");
        thread.setDaemon(true);
        thread.start();
    }

    private void runProgram() {
        try {
            try {
                script.role().program().run(this);
            } finally {
                for (AutoCloseable resource : resources) {
                    resource.close();
                }
            }
        } catch (Exception e) {
            member.accept(Signal.FAILED, e.toString().replace('\n', ' '));
        } finally {
            member.accept(Signal.ENDED, "");
        }
    }
}
