package dev.ackord.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.listener.adapter.RecordFilterStrategy;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** {@link Inbox} and {@link Outbox} with {@code JdbcTemplate}, on both engines. The table has no key, so a repeat shows. */
@ParameterizedClass
@EnumSource(Engine.class)
@Execution(ExecutionMode.CONCURRENT)
class InboxTest {
    private final Engine engine;

    @AutoClose
    private final Scene scene = new Scene();

    private final DataSource dataSource = Databases.inMemory();
    private final JdbcTemplate jdbc = new JdbcTemplate(dataSource);
    private final Scripted script = new Scripted(scene.seen) {};

    InboxTest(Engine engine) {
        this.engine = engine;
        jdbc.execute("CREATE TABLE effect (name VARCHAR(99))");
    }

    private App app(Object listener) {
        return scene.app(listener)
                .with(Databases.Transactions.class)
                .withBean(
                        "transactionManager",
                        JdbcTransactionManager.class,
                        () -> new JdbcTransactionManager(dataSource));
    }

    private void apply(String name) {
        jdbc.update("INSERT INTO effect VALUES (?)", name);
    }

    private List<String> effects() {
        return jdbc.queryForList("SELECT name FROM effect", String.class);
    }

    private void applyAndObey(String value) {
        scene.seen.add(value);
        apply(value);
        script.obey(value);
    }

    class Records {
        @Inbox(header = "eventId")
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String value) {
            applyAndObey(value);
        }
    }

    class Shared {
        @Inbox(header = "eventId", sharedTransactions = true)
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String value) {
            applyAndObey(value);
        }
    }

    class Batches {
        @Inbox(header = "eventId")
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}", batch = "true")
        void on(List<String> values) {
            values.forEach(InboxTest.this::apply);
            script.obey(values);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"records", "shared", "batches"})
    void eachEventIsAppliedOnceAndAFailedOneNotAtAll(String form) {
        List<String> many = IntStream.range(0, 40).mapToObj(i -> "e" + i).toList();
        scene.send(many.toArray(String[]::new));
        scene.send("a", "a", "flaky", "b", "poison", "c");
        scene.sendAll(List.of(new ProducerRecord<>(scene.topic, "k", "no id")));
        scene.send("b", "z");
        var meters = new SimpleMeterRegistry();

        app(form.equals("records") ? new Records() : form.equals("shared") ? new Shared() : new Batches())
                .withErrorHandler()
                .withBean(meters)
                .startOn(engine);

        scene.awaitCommitted(49);
        assertThat(effects()).hasSize(45).containsAll(many).contains("a", "flaky", "b", "c", "z");
        assertThat(scene.deadValues()).containsExactly("poison", "no id");
        assertThat(meters.get("ackord.inbox.duplicates").functionCounter().count())
                .isGreaterThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withNoErrorHandlerTheNeighboursOfAFailedEventAreApplied(boolean batch) {
        scene.send("a", "b", "poison", "c");

        app(batch ? new Batches() : new Shared()).startOn(engine);

        scene.awaitCommitted(4);
        assertThat(effects()).containsExactlyInAnyOrder("a", "b", "c");
    }

    class CountsTransactions {
        final Set<Object> transactions = ConcurrentHashMap.newKeySet();

        @Inbox(header = "eventId", sharedTransactions = true)
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String value) {
            transactions.add(TransactionSynchronizationManager.getResource(dataSource));
        }
    }

    @Test
    void transactionsAreSharedOnAckordAlone() {
        scene.send(IntStream.range(0, 200).mapToObj(i -> "e" + i).toArray(String[]::new));
        CountsTransactions listener = new CountsTransactions();

        app(listener).startOn(engine);

        scene.awaitCommitted(200);
        assertThat(listener.transactions.size() < 200).isEqualTo(engine == Engine.ACKORD);
    }

    class Manual {
        @Inbox(header = "eventId")
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String value, Acknowledgment acknowledgment) {
            if (script.refuses(value)) {
                apply(value);
                acknowledgment.nack(Duration.ofMillis(10));
                return;
            }
            acknowledgment.acknowledge();
            scene.seen.add("committed before " + value + ": " + Math.max(0, scene.committed()));
            applyAndObey(value);
        }
    }

    @Test
    void anAcknowledgementWaitsForTheCommitAndANackRollsBack() {
        scene.send("flaky", "nack", "nack");

        app(new Manual())
                .set("spring.kafka.listener.ack-mode", "manual_immediate")
                .startOn(engine);

        scene.awaitCommitted(3);
        assertThat(effects()).containsExactlyInAnyOrder("flaky", "nack");
        assertThat(scene.seen)
                .filteredOn(line -> line.startsWith("committed"))
                .containsExactly("committed before flaky: 0", "committed before flaky: 0", "committed before nack: 1");
    }

    class Hooks {
        @Inbox(header = "eventId")
        @Transactional
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        public void on(String value) {
            apply(value);
            if (value.equals("rollback-only")) {
                TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
            }
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    scene.seen.add("after " + value);
                    script.obey(value);
                }
            });
        }
    }

    @Test
    void aRollbackOnlyMarkIsAFailureAndAFailedAfterCommitHookIsNone() {
        scene.send("rollback-only", "fatal-hook", "a", "a");

        app(new Hooks()).withErrorHandler().startOn(engine);

        scene.awaitCommitted(4);
        assertThat(effects()).containsExactlyInAnyOrder("fatal-hook", "a");
        assertThat(scene.seen).containsExactly("after fatal-hook", "after a");
        assertThat(scene.deadValues()).containsExactly("rollback-only");
    }

    @Test
    void aFilteredRecordNeedsNoId() {
        scene.sendAll(List.of(new ProducerRecord<>(scene.topic, "k", "unwanted")));
        scene.send("a");
        RecordFilterStrategy<Object, Object> filter = record -> record.value().equals("unwanted");

        app(new Records())
                .withBean("filter", RecordFilterStrategy.class, () -> filter)
                .withErrorHandler()
                .startOn(engine);

        scene.awaitCommitted(2);
        assertThat(effects()).containsExactly("a");
        assertThat(scene.deadValues()).isEmpty();
    }

    class Forwards {
        @Autowired
        Outbox<String, String> outbox;

        @Inbox(header = "eventId")
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String value) {
            outbox.add(scene.topic + "-out", value, value);
            script.obey(value);
        }
    }

    @Test
    void theOutboxPublishesWhatTheInboxCommitted() {
        scene.cluster.createTopic(scene.topic + "-out", 1);
        scene.send("a", "a", "flaky", "poison", "z");
        var meters = new SimpleMeterRegistry();

        app(new Forwards()).withBean(meters).startOn(engine);

        scene.awaitCommitted(5);
        Scene.await().until(() -> meters.get("ackord.outbox.depth").gauge().value() == 0);
        Scene.await()
                .untilAsserted(() -> assertThat(scene.cluster.read(scene.topic + "-out"))
                        .extracting(ConsumerRecord::value)
                        .containsExactly("a", "flaky", "z"));
    }
}
