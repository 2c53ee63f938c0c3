package dev.ackord.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ackord.AckordException;
import dev.ackord.inbox.EventId;
import dev.ackord.inbox.Inbox;
import dev.ackord.outbox.Backlog;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;

class UnusableDatabaseTest {
    @Test
    void refusesAnUnknownDatabaseByName() {
        DatabaseMetaData about = answering(DatabaseMetaData.class, Map.of("getDatabaseProductName", "Oracle"));
        Connection connection = answering(
                Connection.class, Map.of("getMetaData", about, "getAutoCommit", true, "getNetworkTimeout", 0));
        DataSource oracle = answering(DataSource.class, Map.of("getConnection", connection));
        assertThatThrownBy(() -> Inbox.on(oracle, EventId.position()))
                .isInstanceOf(AckordException.class)
                .hasMessageContaining("Oracle");
        assertThatThrownBy(() -> Backlog.of(oracle))
                .isInstanceOf(AckordException.class)
                .hasMessageContaining("Oracle");
    }

    @Test
    void createsTheTablesLaterIfTheDatabaseIsDownAtFirst() throws SQLException {
        JdbcDataSource dataSource = new JdbcDataSource();
        dataSource.setURL("jdbc:h2:mem:later;IFEXISTS=TRUE");
        Backlog backlog = Backlog.of(dataSource);
        assertThatThrownBy(backlog::depth).isInstanceOf(SQLException.class);
        dataSource.setURL("jdbc:h2:mem:later;DB_CLOSE_DELAY=-1");
        assertThat(backlog.depth()).isZero();
    }

    @Test
    void refusesARetentionThatWouldForgetEveryId() {
        JdbcDataSource dataSource = new JdbcDataSource();
        dataSource.setURL("jdbc:h2:mem:");
        Inbox inbox = Inbox.on(dataSource, EventId.position());
        assertThatThrownBy(() -> inbox.retaining(Duration.ZERO)).hasMessageContaining("retention is PT0S");
    }

    private static <T> T answering(Class<T> type, Map<String, Object> answers) {
        return type.cast(Proxy.newProxyInstance(
                UnusableDatabaseTest.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> answers.get(method.getName())));
    }
}
