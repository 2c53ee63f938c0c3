package dev.ackord.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ackord.testkit.database.DatabaseKind;
import dev.ackord.testkit.database.DatabaseServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.listener.DefaultErrorHandler;

/** PostgreSQL takes a second to find each deadlock, so shared transactions give way long before. */
class HotRowsTest {
    private static DatabaseServer server;

    @AutoClose
    private final Scene scene = new Scene();

    private final DataSource dataSource = new DriverManagerDataSource(server.createDatabase());
    private final JdbcTemplate jdbc = new JdbcTemplate(dataSource);
    private final List<String> timeoutsFromTheWaitOn = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void startDatabase() {
        assumeTrue(DatabaseKind.POSTGRESQL.isInstalled(), DatabaseKind.POSTGRESQL.missingMessage());
        server = DatabaseServer.start(DatabaseKind.POSTGRESQL);
    }

    @AfterAll
    static void stopDatabase() {
        if (server != null) {
            server.close();
        }
    }

    class Records {
        @Inbox(header = "eventId", sharedTransactions = true)
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}")
        void on(String value) {
            apply(value);
        }
    }

    class Batches {
        @Inbox(header = "eventId", sharedTransactions = true)
        @KafkaListener(id = App.LISTENER, idIsGroup = false, topics = "${topic}", batch = "true")
        void on(List<String> values) {
            values.forEach(HotRowsTest.this::apply);
        }
    }

    /** The first call with a short time-out waits for a row that stays locked. */
    private void apply(String value) {
        jdbc.update("INSERT INTO effect VALUES (?)", value);
        String timeout = jdbc.queryForObject("SHOW lock_timeout", String.class);
        if (!timeoutsFromTheWaitOn.isEmpty()) {
            timeoutsFromTheWaitOn.add(timeout);
        } else if (timeout.equals("100ms")) {
            timeoutsFromTheWaitOn.add(timeout);
            jdbc.update("DELETE FROM hot");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTransactionThatGaveWayRunsAgainWithoutTheErrorHandler(boolean batch) throws SQLException {
        jdbc.execute("CREATE TABLE effect (name TEXT); CREATE TABLE hot AS SELECT 1 AS id");
        String[] events = IntStream.range(0, 200).mapToObj(i -> "e" + i).toArray(String[]::new);
        scene.send(events);

        try (Connection holder = dataSource.getConnection()) {
            holder.setAutoCommit(false);
            holder.createStatement().execute("DELETE FROM hot");
            scene.app(batch ? new Batches() : new Records())
                    .withBean("manager", JdbcTransactionManager.class, () -> new JdbcTransactionManager(dataSource))
                    .withErrorHandler(DefaultErrorHandler::defaultFalse)
                    .startOn(Engine.ACKORD);
            scene.awaitCommitted(events.length);
        }

        assertThat(timeoutsFromTheWaitOn).startsWith("100ms", "10s");
        assertThat(scene.deadValues()).isEmpty();
        assertThat(jdbc.queryForList("SELECT name FROM effect", String.class)).containsExactlyInAnyOrder(events);
    }
}
