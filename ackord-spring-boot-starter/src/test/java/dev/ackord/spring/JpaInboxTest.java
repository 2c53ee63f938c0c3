package dev.ackord.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.ackord.testkit.ChildJvm;
import dev.ackord.testkit.database.DatabaseKind;
import dev.ackord.testkit.database.DatabaseServer;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.Table;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** {@link Inbox} with Hibernate on a real MariaDB. Payments have a generated key, so one that is applied twice shows. */
@Execution(ExecutionMode.CONCURRENT)
class JpaInboxTest {
    private static DatabaseServer server;

    @AutoClose
    private final Scene scene = new Scene(2);

    private final String url = server.createDatabase();

    @BeforeAll
    static void startMariaDb() {
        assumeTrue(DatabaseKind.MARIADB.isInstalled(), DatabaseKind.MARIADB.missingMessage());
        server = DatabaseServer.start(DatabaseKind.MARIADB);
    }

    @AfterAll
    static void stopMariaDb() {
        if (server != null) {
            server.close();
        }
    }

    public record Paid(String id, int cents) {}

    /** Hibernate holds its insert back until the flush. */
    @Entity(name = "Payment")
    @Table(name = "payment")
    public static class Payment {
        @Id
        String uuid = UUID.randomUUID().toString();

        String event;
        int cents;
    }

    static class Payments {
        @PersistenceContext(unitName = "main")
        private EntityManager entities;

        void pay(Paid paid) {
            Payment payment = new Payment();
            payment.event = paid.id();
            payment.cents = paid.cents();
            entities.persist(payment);
        }
    }

    static class OneByOne extends Payments {
        @Inbox(expression = "id")
        @Transactional("mainManager")
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        public void on(Paid paid) {
            pay(paid);
        }
    }

    static class Shared extends Payments {
        @Inbox(expression = "id", sharedTransactions = true)
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(Paid paid) {
            pay(paid);
        }
    }

    static class Batches extends Payments {
        @Inbox(expression = "id")
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}", batch = "true")
        void on(List<Paid> all) {
            all.forEach(this::pay);
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {OneByOne.class, Shared.class, Batches.class})
    void aResentJsonEventIsAppliedOnceAndAConstraintAtTheFlushFailsOnlyItsOwnRecord(Class<?> listener) {
        createTable(url);
        send(paid("p1", 5), paid("p2", 7), paid("p1", 5), paid("refund", -1), paid("p3", 9), paid("p2", 7));

        withJpa(scene.app(), url).with(listener).startOn(Engine.ACKORD);

        scene.awaitCommitted(6);
        assertThat(events(url)).containsExactlyInAnyOrder("p1", "p2", "p3");
        assertThat(scene.deadValues()).containsExactly(paid("refund", -1));

        // Its id was rolled back with it, so the event can be corrected.
        send(paid("refund", 1));
        scene.awaitCommitted(7);
        assertThat(events(url)).contains("refund");
    }

    static class Swallows extends Payments {
        @PersistenceContext(unitName = "main")
        private EntityManager flushing;

        @Inbox(expression = "id")
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(Paid paid) {
            pay(paid);
            try {
                flushing.flush();
            } catch (PersistenceException ignored) {
                // Hibernate has marked the transaction for rollback all the same.
            }
        }
    }

    @Test
    void aFailureThatTheListenerSwallowsStillFailsTheRecord() {
        createTable(url);
        send(paid("refund", -1), paid("p1", 5));

        withJpa(scene.app(), url).with(Swallows.class).startOn(Engine.ACKORD);

        scene.awaitCommitted(2);
        assertThat(events(url)).containsExactly("p1");
        assertThat(scene.deadValues()).containsExactly(paid("refund", -1));
    }

    static class OnSecondDatabase {
        private final JdbcTemplate jdbc;

        OnSecondDatabase(DataSource dataSource) {
            jdbc = new JdbcTemplate(dataSource);
        }

        @Inbox(expression = "id", transactionManager = "secondManager")
        @KafkaListener(id = "second", groupId = "${topic}-second", topics = "${topic}")
        void on(Paid paid) {
            jdbc.update("INSERT INTO payment VALUES (UUID(), ?, 1)", paid.id());
            Assert.state(paid.cents() < 100, "Too much");
        }
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void withTwoDataSourcesEachListenersIdsAreInItsOwn(Engine engine) {
        String secondUrl = server.createDatabase();
        createTable(url);
        createTable(secondUrl);
        DataSource second = new DriverManagerDataSource(secondUrl);
        send(paid("p1", 5), paid("p1", 5), paid("large", 500), paid("p2", 7));

        App app = withJpa(scene.app(new OnSecondDatabase(second)), url)
                .withBean("secondManager", JdbcTransactionManager.class, () -> new JdbcTransactionManager(second))
                .with(OneByOne.class)
                .startOn(engine);

        scene.awaitCommitted(4);
        Scene.await().until(() -> scene.cluster.committedOffset(scene.topic + "-second", scene.topic, 0) == 4);
        assertThat(Engine.of(app.container("second"))).isEqualTo(engine);
        assertThat(events(url)).containsExactlyInAnyOrder("p1", "large", "p2");
        assertThat(events(secondUrl)).containsExactlyInAnyOrder("p1", "p2");
        assertThat(jdbc(url).queryForObject("SELECT COUNT(*) FROM ackord_inbox", Integer.class))
                .isEqualTo(3);
        assertThat(jdbc(secondUrl).queryForObject("SELECT COUNT(*) FROM ackord_inbox", Integer.class))
                .isEqualTo(2);
    }

    /** Commits no offset, so that all it has applied when it is killed is delivered again. */
    static final class Victim {
        public static void main(String[] arguments) {
            withJpa(new App(arguments[0], arguments[1], arguments[2]), arguments[3])
                    .with(ClassUtils.resolveClassName(arguments[4], null), Hangs.class)
                    .set("spring.kafka.listener.ack-mode", "time")
                    .set("spring.kafka.listener.ack-time", "1h")
                    .set("spring.kafka.consumer.properties.group.instance.id", "only")
                    .startOn(Engine.ACKORD);
        }
    }

    /** Stops the transaction that holds the 150th payment just short of its commit. */
    static class Hangs implements TransactionExecutionListener {
        private final JdbcTemplate jdbc;

        Hangs(JpaTransactionManager manager) {
            jdbc = new JdbcTemplate(manager.getDataSource());
            manager.addListener(this);
        }

        @Override
        public void beforeCommit(TransactionExecution transaction) {
            if (transaction.isNewTransaction()
                    && jdbc.queryForObject("SELECT COUNT(*) FROM payment", Integer.class) >= 150) {
                System.out.println("hanging");
                new CompletableFuture<Void>().join();
            }
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(classes = {OneByOne.class, Shared.class})
    void aKillBetweenTheWritesAndTheCommitsNeitherLosesNorRepeatsAnEvent(Class<?> listener) {
        createTable(url);
        List<String> ids = IntStream.range(0, 300).mapToObj(i -> "p" + i).toList();
        List<ProducerRecord<String, String>> records = IntStream.range(0, 300)
                .mapToObj(i -> new ProducerRecord<>(scene.topic, i % 2, ids.get(i), paid(ids.get(i), 1)))
                .toList();
        scene.sendAll(records.subList(0, 100));
        try (ChildJvm victim = ChildJvm.start(
                Victim.class, scene.cluster.bootstrapServers(), scene.topic, scene.group, url, listener.getName())) {
            Scene.await().until(() -> events(url).size() == 100);
            scene.sendAll(records.subList(100, 300));
            victim.awaitLine("hanging");
            victim.kill();
        }
        assertThat((long) events(url).size())
                .isGreaterThan(scene.committed(0) + scene.committed(1))
                .isLessThan(300);

        withJpa(scene.app(), url)
                .with(listener)
                .set("spring.kafka.consumer.properties.group.instance.id", "only")
                .set("ackord.listener.ordering", "key")
                .set("ackord.listener.concurrency", 4)
                .startOn(Engine.ACKORD);

        scene.awaitAllCommitted();
        assertThat(events(url)).containsExactlyInAnyOrderElementsOf(ids);
    }

    private static App withJpa(App app, String url) {
        return app.withJson()
                .with(Databases.Transactions.class)
                .withBean("pool", HikariDataSource.class, () -> {
                    HikariDataSource pool = new HikariDataSource();
                    pool.setJdbcUrl(url);
                    pool.setMinimumIdle(1);
                    return pool;
                })
                .withBean("main", LocalContainerEntityManagerFactoryBean.class, () -> {
                    var factory = new LocalContainerEntityManagerFactoryBean();
                    factory.setDataSource(app.bean(HikariDataSource.class));
                    factory.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
                    factory.setManagedTypes(PersistenceManagedTypes.of(Payment.class.getName()));
                    factory.setPersistenceUnitName("main");
                    return factory;
                })
                .withBean(
                        "mainManager",
                        JpaTransactionManager.class,
                        () -> new JpaTransactionManager(app.bean(EntityManagerFactory.class)));
    }

    /** With no event id in a header, as from a producer that is not Ackord. */
    private void send(String... events) {
        scene.sendAll(Arrays.stream(events)
                .map(json -> new ProducerRecord<>(scene.topic, 0, "k", json))
                .toList());
    }

    private static String paid(String id, int cents) {
        return "{\"id\":\"" + id + "\",\"cents\":" + cents + "}";
    }

    private static void createTable(String url) {
        jdbc(url)
                .execute(
                        "CREATE TABLE payment (uuid VARCHAR(36) PRIMARY KEY, event VARCHAR(99), cents INT CHECK (cents > 0))");
    }

    private static List<String> events(String url) {
        return jdbc(url).queryForList("SELECT event FROM payment", String.class);
    }

    private static JdbcTemplate jdbc(String url) {
        return new JdbcTemplate(new DriverManagerDataSource(url));
    }
}
